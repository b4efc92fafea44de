#include "cli/families/registry.h"
#include "cli/families/studies.h"

#include <math.h>

static bool has_levels(const result *item) {
    return result_detail(item, "levels").rows.count > 0;
}

static void fill_gain(figure *figure) {
    FOR_EACH (item, figure->results) {
        const result *baseline = view_with(figure->view, item, "algo", "bfs-topdown");
        if (baseline && baseline->throughput > 0)
            figure_add(figure, item, "", exact_point(0, item->throughput / baseline->throughput));
    }
}

/* A row may hold the sums of several levels. */
static void add_levels(figure *figure, const result *item, series_look look, const char *key,
                       const char *direction) {
    double depth = 0;
    FOR_EACH_REF (row, result_detail(item, "levels").rows) {
        const double span = fmax(params_number(row, "levels"), 1);
        const double value = params_number(row, key) / span;
        if (value > 0 && (!direction || params_is(row, "direction", direction)))
            chart_add(&figure->chart, look, exact_point(depth, value));
        depth += span;
    }
}

/* Every back end takes the same turns, so each algorithm's first result stands for all. */
static void fill_levels(figure *figure) {
    enum { SOLID = 0, DOTTED = 2 };
    figure->chart.x_scale = X_WHOLE;
    add_levels(figure, figure->results.items[0],
               (series_look){"frontier vertices", STYLE_REFERENCE, SOLID}, "frontier", NULL);
    FOR_EACH (own, results_by(figure->results, BY_ALGO)) {
        const result *item = own.items[0];
        const uint32_t style = algorithm_look(&bfs_family, item->algo).style;
        const series_look edges = {joined("edges examined", ", ", item->algo), style, SOLID};
        const series_look turns = {joined("bottom-up frontiers", ", ", item->algo), style, DOTTED};
        add_levels(figure, item, edges, "edges_examined", NULL);
        add_levels(figure, item, turns, "frontier", "bottom-up");
    }
}

#define BY_SCALE "scale", "scale (2^scale vertices)"

const figure_kind bfs_figures[] = {
    {"throughput", "harmonic mean rate", BY_SCALE, .fill = figure_fill_throughput},
    {"kinds", "bfs-hybrid by kind of graph", BY_SCALE, .algo = "bfs-hybrid",
     .overlaid = {"graph", "edge_factor"}, .by_backend = true},
    {"gain", "what each technique adds", BY_SCALE, "speed-up over bfs-topdown", .is_ratio = true,
     .fill = fill_gain},
    {"algorithms", "the algorithms side by side", "backend", .x_label = "back end"},
    {"levels", "one search by level", "level", "level", "vertices or edges", .wanted = has_levels,
     .fill = fill_levels},
    {0}};
