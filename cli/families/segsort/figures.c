#include "cli/families/registry.h"
#include "cli/families/segsort/map.h"
#include "cli/families/studies.h"

static chart start_chart(const strategy_map *map, const char *script, const char *name,
                         const char *title) {
    const bool pooled = map_is_pooled(map);
    const result *first = map->results.items[0];
    const char *place = pooled || !*first->device.name ? map->backend : result_backend_label(first);
    return (chart){.script = script,
                   .name = interned("segsort-%s-%s%s", name, map->backend, pooled ? "-pooled" : ""),
                   .title = interned("segsort: %s, on %s", title, place),
                   .subtitle = pooled ? "all devices" : map->device};
}

static series_look strategy_look(const char *strategy) {
    return algorithm_look(&segsort_family, strategy);
}

static void draw_s_curves(canvas *canvas, const strategy_map *map, group_list strategies) {
    chart chart = start_chart(map, NULL, "s-curves", "S-curves");
    chart.x_label = "scenarios, from each strategy's best to its worst";
    chart.y_label = "time ÷ best time";
    chart.y_unit = "×";
    const group_list scenarios = scenarios_in(map->results);
    FOR_EACH_REF (own, strategies) {
        sample_list slowdowns = {0};
        FOR_EACH (item, *own)
            APPEND(slowdowns, scenario_slowdown(group_of(&scenarios, item), item->algo));
        samples_sort(&slowdowns);
        for (size_t i = 0; i < slowdowns.count; i++)
            chart_add(&chart, strategy_look(own->items[0]->algo),
                      exact_point((double)i + 1, slowdowns.items[i]));
    }
    canvas_draw(canvas, &chart);
}

/* A strategy's heat map, or with NULL, the map itself. */
static void draw_cells(canvas *canvas, const strategy_map *map, const char *strategy) {
    chart chart = strategy
                      ? start_chart(map, "plots/heat_map.gp", joined("heat", "-", strategy),
                                    interned("where %s wins, with its mean slowdown", strategy))
                      : start_chart(map, "plots/choice_map.gp", "map", "the recommended strategy");
    chart.x_label = "segments";
    chart.y_label = "size of the keys";
    chart.x_scale = X_NAMED;
    chart.x_ticks = map->columns;
    chart.y_ticks = map->rows;
    FOR_EACH_REF (cell, *map) {
        FOR_EACH_REF (tally, *cell) {
            if (tally->strategy == (strategy ? strategy : cell->pick))
                chart_add(&chart, strategy_look(tally->strategy),
                          (chart_point){(double)cell->column + 1, (double)cell->row + 1,
                                        100 * (double)tally->wins / (double)cell->scenarios,
                                        tally->total_slowdown / (double)tally->runs, false});
        }
    }
    canvas_draw(canvas, &chart);
}

void segsort_draw_maps(canvas *canvas) {
    FOR_EACH (map, maps_build(canvas->view->timed)) {
        const group_list strategies = results_by(map->results, BY_ALGO);
        draw_s_curves(canvas, map, strategies);
        draw_cells(canvas, map, NULL);
        FOR_EACH_REF (own, strategies)
            draw_cells(canvas, map, own->items[0]->algo);
    }
}

const figure_kind segsort_figures[] = {
    {"throughput", "throughput", "segments", "segments", .by_backend = true},
    {"lengths", "against equal lengths", "segments", "segments", "time ÷ time with equal lengths",
     .by_backend = true, .against = {"lengths", "equal"}},
    {0}};
