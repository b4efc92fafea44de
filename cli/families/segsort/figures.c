#include "cli/families/segsort/map.h"

#include "cli/report/figure.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* " (cpu)" or " (gpu)" for a map of one OpenCL device. */
static char *device_kind(const result_set *set, const cJSON *map) {
    for (const result *item = set->items; item < set->items + set->count; item++) {
        const char *type = json_text(result_device_times(item), "device_type");
        if (*type && json_is(map, "backend", json_text(item->record, "backend")) &&
            json_is(map, "device", json_text(item->record, "device")))
            return text_new(" (%s)", type);
    }
    return text_new("%s", "");
}

static chart start_chart(const canvas *canvas, const cJSON *map, const char *script,
                         const char *name, const char *title) {
    const bool pooled = json_is(map, "device", MAP_ANY_DEVICE);
    char *kind = device_kind(canvas->results, map);
    const chart fresh = {
        .script = script,
        .name =
            text_new("segsort-%s-%s%s", name, json_text(map, "backend"), pooled ? "-pooled" : ""),
        .title = text_new("segsort: %s, on %s%s", title, json_text(map, "backend"), kind),
        .subtitle = text_new("%s", pooled ? "all devices" : json_text(map, "device"))};
    free(kind);
    return fresh;
}

static chart_series *strategy_series(chart *chart, seg_strategy strategy) {
    const char *name = strategy_names[strategy];
    return chart_find_series(chart, name, algorithm_style(&segsort_family, name), 0);
}

static void draw_s_curves(canvas *canvas, const cJSON *map, scenario_list all) {
    chart chart = start_chart(canvas, map, "plots/s_curves.gp", "s-curves", "S-curves");
    chart.x_label = text_new("scenarios, from each strategy's best to its worst");
    chart.y_label = text_new("slowdown (time ÷ best time)");
    for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++) {
        sample_list slowdowns = {0};
        for (const scenario *next = all.items; next < all.items + all.count; next++) {
            if (json_is(map, "backend", scenario_backend(next)) && !isnan(next->ns[strategy]) &&
                (json_is(map, "device", scenario_device(next)) ||
                 json_is(map, "device", MAP_ANY_DEVICE)))
                samples_add(&slowdowns, scenario_slowdown(next, strategy));
        }
        samples_sort(&slowdowns);
        for (size_t i = 0; i < slowdowns.count; i++)
            series_add(strategy_series(&chart, strategy),
                       exact_point((double)i + 1, slowdowns.values[i]));
        free(slowdowns.values);
    }
    canvas_draw(canvas, &chart);
}

/* The map itself for SEG_STRATEGY_COUNT, and otherwise that strategy's heat map. */
static void draw_cells(canvas *canvas, const cJSON *map, seg_strategy strategy) {
    const bool heat = strategy < SEG_STRATEGY_COUNT;
    char *name = text_new("heat-%s", heat ? strategy_names[strategy] : "");
    char *title =
        text_new("where %s wins, with its mean slowdown", heat ? strategy_names[strategy] : "");
    chart chart =
        heat ? start_chart(canvas, map, "plots/heat_map.gp", name, title)
             : start_chart(canvas, map, "plots/choice_map.gp", "map", "the recommended strategy");
    chart.x_label = text_new("segments");
    chart.y_label = text_new("size of the keys");
    const quantity_list columns = map_axis(map, "segments");
    const quantity_list rows = map_axis(map, "size");
    for (size_t i = 0; i < columns.count; i++)
        chart_add_tick(&chart.x_ticks, format_quantity(columns.values[i]).text);
    for (size_t i = 0; i < rows.count; i++)
        chart_add_tick(&chart.y_ticks, format_bytes(rows.values[i]).text);
    const cJSON *cell = NULL;
    cJSON_ArrayForEach (cell, json_get(map, "cells")) {
        const seg_strategy shown =
            heat ? strategy : (seg_strategy)json_choice(cell, "pick", strategy_names);
        const cJSON *entry = json_get(json_get(cell, "strategies"), strategy_names[shown]);
        if (entry)
            series_add(
                strategy_series(&chart, shown),
                (chart_point){(double)map_axis_index(columns, json_integer(cell, "segments")) + 1,
                              (double)map_axis_index(rows, json_integer(cell, "size")) + 1,
                              100 * json_number(entry, "wins") / json_number(cell, "scenarios"),
                              json_number(entry, "mean_slowdown")});
    }
    canvas_draw(canvas, &chart);
    free(columns.values);
    free(rows.values);
    free(name);
    free(title);
}

static bool has_unequal_lengths(const result *result) {
    return json_get(result->params, "lengths") && !json_is(result->params, "lengths", "equal");
}

static void fill_against_equal(figure *figure) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const result *equal = result_with(figure->all, item, "lengths", "equal");
        if (equal)
            series_add(figure_series(figure, item, ""),
                       ratio_point(figure_x(figure, item), item, equal));
    }
}

#define BY_SEGMENTS .x_key = "segments", .x_label = "segments", .by_backend = true

void segsort_draw(canvas *canvas) {
    static const figure_kind kinds[] = {
        {.name = "throughput",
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
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &segsort_family, &kinds[i]);

    const scenario_list scenarios = scenarios_in(canvas->results);
    cJSON *document = map_build(scenarios);
    const cJSON *map = NULL;
    cJSON_ArrayForEach (map, json_get(document, "maps")) {
        draw_s_curves(canvas, map, scenarios);
        for (seg_strategy strategy = 0; strategy <= SEG_STRATEGY_COUNT; strategy++)
            draw_cells(canvas, map, strategy);
    }
    cJSON_Delete(document);
    free(scenarios.items);
}
