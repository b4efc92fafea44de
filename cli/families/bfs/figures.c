#include "cli/families/studies.h"

static bool has_levels(const result *item) {
    return result_detail(item, "levels").count > 0;
}

static void fill_gain(figure *figure) {
    FOR_EACH_RESULT (item, figure->results) {
        const result *baseline = view_with(figure->view, item, "algo", "bfs-topdown");
        if (baseline && baseline->throughput > 0)
            figure_add(figure, item, "", exact_point(0, item->throughput / baseline->throughput));
    }
}

static void fill_bars(figure *figure) {
    const group_list places = results_group(figure->results, (grouping){.by = BY_PLACE});
    for (size_t i = 0; i < places.count; i++) {
        APPEND(figure->chart.x_ticks, result_backend_label(places.items[i].items[0]));
        FOR_EACH_RESULT (item, places.items[i]) {
            chart_point point = throughput_point(item);
            point.x = (double)i + 1;
            if (point.y > 0 && !item->repeat)
                chart_add(&figure->chart, algorithm_look(figure->family, item->algo), point);
        }
    }
}

static void add_levels(figure *figure, const result *item, series_look look, const char *key,
                       const char *direction) {
    const detail levels = result_detail(item, "levels");
    for (size_t depth = 0; depth < levels.count; depth++) {
        const double value = params_number(&levels.rows[depth], key);
        if (value > 0 && (!direction || params_is(&levels.rows[depth], "direction", direction)))
            chart_add(&figure->chart, look, exact_point((double)depth, value));
    }
}

/* Every back end takes the same turns, so each algorithm's first result stands for all. */
static void fill_levels(figure *figure) {
    enum { SOLID = 0, DOTTED = 2 };
    add_levels(figure, figure->results.items[0],
               (series_look){"frontier vertices", STYLE_REFERENCE, SOLID}, "frontier", NULL);
    const group_list algorithms = results_group(figure->results, (grouping){.by = BY_ALGO});
    for (size_t i = 0; i < algorithms.count; i++) {
        const result *item = algorithms.items[i].items[0];
        const uint32_t style = algorithm_look(figure->family, item->algo).style;
        const series_look edges = {joined("edges examined", ", ", item->algo), style, SOLID};
        const series_look turns = {joined("bottom-up frontiers", ", ", item->algo), style, DOTTED};
        add_levels(figure, item, edges, "edges_examined", NULL);
        add_levels(figure, item, turns, "frontier", "bottom-up");
    }
}

#define BY_SCALE "scale", "scale (2^scale vertices)"

const figure_kind bfs_figures[] = {
    {"throughput", "harmonic mean rate", BY_SCALE, .script = "plots/steps.gp"},
    {"kinds", "bfs-hybrid by kind of graph", BY_SCALE, .script = "plots/steps.gp",
     .algo = "bfs-hybrid", .overlaid = {"graph", "edge_factor"}, .by_backend = true},
    {"gain", "what each technique adds", BY_SCALE, "rate ÷ bfs-topdown's on the same back end",
     "plots/step_ratio.gp", .fill = fill_gain},
    {"algorithms", "the algorithms side by side", "backend", "back end", .script = "plots/bars.gp",
     .fill = fill_bars},
    {"levels", "one search by level", "level", "level", "vertices or edges", "plots/steps.gp",
     .wanted = has_levels, .fill = fill_levels},
    {0}};
