#include "cli/families/bfs/bfs.h"

#include "cli/report/figure.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>

static bool is_generated(const result *result) {
    return json_get(result->params, "scale") != NULL;
}

static bool is_generated_hybrid(const result *result) {
    return is_generated(result) && json_is(result->record, "algo", "bfs-hybrid");
}

static bool has_levels(const result *result) {
    return json_get(result->record, "levels") != NULL;
}

static void fill_gain(figure *figure) {
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const result *baseline = result_with(figure->all, item, "algo", "bfs-topdown");
        const double gain = baseline ? result_throughput(item) / result_throughput(baseline) : 0;
        if (baseline != item && gain > 0)
            series_add(figure_series(figure, item, ""), exact_point(figure_x(figure, item), gain));
    }
}

static void fill_bars(figure *figure) {
    lookup places = {0};
    size_t count = 0;
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        char *backend = result_backend_label(item);
        size_t **place = (size_t **)lookup_slot(&places, backend);
        if (!*place) {
            *place = array_new(1, sizeof count);
            **place = ++count;
            chart_add_tick(&figure->chart.x_ticks, backend);
        }
        free(backend);
        const char *name = json_text(item->record, "algo");
        if (result_throughput(item) > 0 && !item->repeat)
            series_add(
                chart_find_series(&figure->chart, name, algorithm_style(&bfs_family, name), 0),
                throughput_point(item, (double)**place));
    }
    lookup_free(&places, free);
}

static void add_levels(figure *figure, const result *item, const char *label, uint32_t style,
                       const char *key, const char *direction) {
    double depth = 0;
    const cJSON *level = NULL;
    cJSON_ArrayForEach (level, json_get(item->record, "levels")) {
        if (json_number(level, key) > 0 && (!direction || json_is(level, "direction", direction)))
            series_add(chart_find_series(&figure->chart, label, style, direction ? 2 : 0),
                       exact_point(depth, json_number(level, key)));
        depth++;
    }
}

/* Every back end takes the same turns, so each algorithm's first result stands for all. */
static void fill_levels(figure *figure) {
    lookup seen = {0};
    add_levels(figure, figure->results[0], "frontier vertices", STYLE_REFERENCE, "frontier", NULL);
    for (size_t i = 0; i < figure->count; i++) {
        const result *item = figure->results[i];
        const char *name = json_text(item->record, "algo");
        if (lookup_find(&seen, name))
            continue;
        *lookup_slot(&seen, name) = figure;
        char *label = text_new("edges examined, %s", name);
        add_levels(figure, item, label, algorithm_style(&bfs_family, name), "edges_examined", NULL);
        free(label);
        label = text_new("bottom-up frontiers, %s", name);
        add_levels(figure, item, label, algorithm_style(&bfs_family, name), "frontier",
                   "bottom-up");
        free(label);
    }
    lookup_free(&seen, NULL);
}

#define BY_SCALE .x_key = "scale", .x_label = "scale (2^scale vertices)"

void bfs_draw(canvas *canvas) {
    static const figure_kind kinds[] = {
        {.name = "throughput",
         .title = "harmonic mean rate",
         .script = "plots/steps.gp",
         BY_SCALE,
         .wanted = is_generated,
         .fill = figure_fill_throughput},
        {.name = "kinds",
         .title = "bfs-hybrid by kind of graph",
         .script = "plots/steps.gp",
         BY_SCALE,
         .overlaid = {"graph", "edge_factor"}, /* which grids lack */
         .by_backend = true,
         .wanted = is_generated_hybrid,
         .fill = figure_fill_throughput},
        {.name = "gain",
         .title = "what each technique adds",
         .script = "plots/step_ratio.gp",
         BY_SCALE,
         .y_label = "rate ÷ bfs-topdown's on the same back end",
         .wanted = is_generated,
         .fill = fill_gain},
        {.name = "algorithms",
         .title = "the algorithms side by side",
         .script = "plots/bars.gp",
         .x_key = "backend",
         .x_label = "back end",
         .fill = fill_bars},
        {.name = "levels",
         .title = "one search by level",
         .script = "plots/steps.gp",
         .x_key = "level",
         .x_label = "level",
         .y_label = "vertices or edges",
         .wanted = has_levels,
         .fill = fill_levels},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        draw_figures(canvas, &bfs_family, &kinds[i]);
}
