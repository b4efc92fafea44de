#include "cli/families/registry.h"
#include "cli/families/segsort/map.h"
#include "cli/families/studies.h"

#include <math.h>
#include <stdlib.h>

static chart start_chart(const strategy_map *map, const char *script, const char *name,
                         const char *title) {
    const bool pooled = map_is_pooled(map);
    const result *first = map->results.items[0];
    const char *place = pooled || !*first->device ? map->backend : result_backend_label(first);
    return (chart){.script = script,
                   .name = interned("segsort-%s-%s%s", name, map->backend, pooled ? "-pooled" : ""),
                   .title = interned("segsort: %s, on %s", title, place),
                   .subtitle = pooled ? "all devices" : map->device};
}

static series_look strategy_look(seg_strategy strategy) {
    return algorithm_look(&segsort_family, strategy_names[strategy]);
}

static void draw_s_curves(canvas *canvas, const strategy_map *map) {
    chart chart = start_chart(map, "plots/s_curves.gp", "s-curves", "S-curves");
    chart.x_label = "scenarios, from each strategy's best to its worst";
    chart.y_label = "slowdown (time ÷ best time)";
    const group_list scenarios = scenarios_in(map->results);
    for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++) {
        sample_list slowdowns = {0};
        FOR_EACH_GROUP_OF (scenario, scenarios) {
            if (!isnan(scenario_slowdown(*scenario, strategy)))
                samples_add(&slowdowns, scenario_slowdown(*scenario, strategy));
        }
        samples_sort(&slowdowns);
        for (size_t i = 0; i < slowdowns.count; i++)
            chart_add(&chart, strategy_look(strategy),
                      exact_point((double)i + 1, slowdowns.values[i]));
        free(slowdowns.values);
    }
    canvas_draw(canvas, &chart);
}

/* The map itself for SEG_STRATEGY_COUNT, and otherwise that strategy's heat map. */
static void draw_cells(canvas *canvas, const strategy_map *map, seg_strategy strategy) {
    const bool heat = strategy < SEG_STRATEGY_COUNT;
    const char *name = strategy_names[strategy];
    chart chart = heat ? start_chart(map, "plots/heat_map.gp", joined("heat", "-", name),
                                     interned("where %s wins, with its mean slowdown", name))
                       : start_chart(map, "plots/choice_map.gp", "map", "the recommended strategy");
    chart.x_label = "segments";
    chart.y_label = "size of the keys";
    chart.x_ticks = map->columns;
    chart.y_ticks = map->rows;
    for (size_t i = 0; i < map->count; i++) {
        const map_cell *cell = &map->items[i];
        const seg_strategy shown = heat ? strategy : cell->pick;
        if (cell->runs[shown])
            chart_add(&chart, strategy_look(shown),
                      (chart_point){(double)cell->column + 1, (double)cell->row + 1,
                                    100 * (double)cell->wins[shown] / (double)cell->scenarios,
                                    cell->mean_slowdowns[shown], false});
    }
    canvas_draw(canvas, &chart);
}

void segsort_draw_maps(canvas *canvas) {
    const map_set maps = maps_build(canvas->view->timed);
    for (size_t i = 0; i < maps.count; i++) {
        draw_s_curves(canvas, maps.items[i]);
        for (seg_strategy strategy = 0; strategy <= SEG_STRATEGY_COUNT; strategy++)
            draw_cells(canvas, maps.items[i], strategy);
    }
}

const figure_kind segsort_figures[] = {
    {"throughput", "throughput", "segments", "segments", .by_backend = true},
    {"lengths", "against equal lengths", "segments", "segments", "time ÷ time with equal lengths",
     .by_backend = true, .against = {"lengths", "equal"}},
    {0}};
