#include "cli/families/registry.h"
#include "cli/families/segsort/map.h"
#include "cli/families/studies.h"

#include <math.h>
#include <stdlib.h>

static chart start_chart(const strategy_map *map, const char *script, const char *name,
                         const char *title) {
    const bool pooled = map_is_pooled(map);
    const char *place =
        *map->device_type ? interned("%s (%s)", map->backend, map->device_type) : map->backend;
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
    for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++) {
        sample_list slowdowns = {0};
        for (size_t i = 0; i < map->sources.count; i++) {
            if (!isnan(map->sources.items[i].slowdowns[strategy]))
                samples_add(&slowdowns, map->sources.items[i].slowdowns[strategy]);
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
    for (size_t i = 0; i < map->columns.count; i++)
        texts_add(&chart.x_ticks, format_quantity(map->columns.values[i]).text);
    for (size_t i = 0; i < map->rows.count; i++)
        texts_add(&chart.y_ticks, format_bytes(map->rows.values[i]).text);
    for (size_t i = 0; i < map->cells.count; i++) {
        const map_cell *cell = &map->cells.items[i];
        const seg_strategy shown = heat ? strategy : cell->pick;
        if (cell->runs[shown])
            chart_add(&chart, strategy_look(shown),
                      (chart_point){(double)cell->column + 1, (double)cell->row + 1,
                                    100 * (double)cell->wins[shown] / (double)cell->scenarios,
                                    cell_mean_slowdown(cell, shown), false});
    }
    canvas_draw(canvas, &chart);
}

void segsort_draw_maps(canvas *canvas) {
    const scenario_list scenarios = scenarios_in(canvas->view->timed);
    map_set maps = maps_build(scenarios);
    for (size_t i = 0; i < maps.count; i++) {
        draw_s_curves(canvas, &maps.items[i]);
        for (seg_strategy strategy = 0; strategy <= SEG_STRATEGY_COUNT; strategy++)
            draw_cells(canvas, &maps.items[i], strategy);
    }
    maps_free(&maps);
    free(scenarios.items);
}

static bool has_unequal_lengths(const result *item) {
    return params_find(&item->params, "lengths") && !params_is(&item->params, "lengths", "equal");
}

static void fill_against_equal(figure *figure) {
    figure_fill_against(figure, "lengths", "equal");
}

#define BY_SEGMENTS .x_key = "segments", .x_label = "segments", .by_backend = true

const figure_kind segsort_figures[] = {{.name = "throughput",
                                        .title = "throughput",
                                        .script = "plots/throughput.gp",
                                        BY_SEGMENTS,
                                        .fill = figure_fill_throughput},
                                       {.name = "lengths",
                                        .title = "against equal lengths",
                                        .script = "plots/ratio.gp",
                                        BY_SEGMENTS,
                                        .y_label = "time ÷ time with equal lengths",
                                        .wanted = has_unequal_lengths,
                                        .fill = fill_against_equal},
                                       {0}};
