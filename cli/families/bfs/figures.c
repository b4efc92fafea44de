#include "cli/families/guides.h"
#include "cli/families/registry.h"
#include "cli/report/looks.h"

#include <math.h>

static bool has_levels(const result *item) {
    return result_detail(item, "levels").rows.count > 0;
}

static bool has_the_study_s_levels(const result *item) {
    return has_levels(item) && IS_ONE_OF(item->algo, "bfs-topdown", "bfs-hybrid");
}

static void fill_gain(figure *figure) {
    FOR_EACH (item, figure->results) {
        const result *baseline = view_with(figure->view, item, "algo", "bfs-topdown");
        if (baseline && baseline->throughput > 0)
            figure_add(figure, item, "", exact_point(0, item->throughput / baseline->throughput));
    }
}

static void fill_claims(figure *figure) {
    fill_gain(figure);
    figure_add_claim(figure, "claimed if scale-free", 2);
    figure_add_claim(figure, "claimed overall", 1.1);
}

static void fill_kinds(figure *figure) {
    if (key_varies(figure->results, "graph"))
        figure_fill_throughput(figure);
}

/* A row may hold the sums of several levels. */
static void add_levels(figure *figure, const result *item, series_look look, const char *key,
                       const char *direction) {
    double depth = 0;
    FOR_EACH_REF (row, result_detail(item, "levels").rows) {
        const double span = fmax(params_number(row, "levels"), 1);
        const double value = params_number(row, key) / span;
        if (value > 0 && (!direction || params_is(row, "direction", direction)))
            chart_add(&figure->chart, figure_panel(figure, item), look, exact_point(depth, value));
        depth += span;
    }
}

/* Every back end takes the same turns, so each algorithm's first result under a profile stands
 * for all. */
static void fill_levels(figure *figure) {
    const text_list profiles = profile_keys(figure->results);
    figure->chart.x_scale = X_WHOLE;
    add_levels(figure, figure->results.items[0],
               (series_look){"frontier vertices", STYLE_REFERENCE, DASH_SOLID}, "frontier", NULL);
    FOR_EACH (own, results_group(figure->results, (grouping){BY_ALGO, profiles})) {
        const result *item = own.items[0];
        const char *name = joined(item->algo, ", ", describe_keys(item, profiles));
        const int32_t style = algorithm_look(figure->canvas, item).style;
        const series_look edges = {joined(name, ", ", "edges examined"), style, DASH_SOLID};
        const series_look turns = {joined(name, ", ", "bottom-up frontiers"), style, DASH_DOTTED};
        add_levels(figure, item, edges, "edges_examined", NULL);
        add_levels(figure, item, turns, "frontier", "bottom-up");
    }
}

#define HARMONIC "Each rate is the harmonic mean over the roots."
#define LEVELS                                                                                     \
    "levels", "One search, level by level", "level", "distance from the root",                     \
        "vertices or edges", Y_COUNT, .pooled = {"backend", "machine"}, .fill = fill_levels

static const figure_kind figures[] = {
    {"throughput", "Search throughput", "scale", .caption = HARMONIC},
    {"kinds", "bfs-hybrid by kind of graph", "scale", .caption = HARMONIC, "bfs-hybrid",
     .series = "graph", .pooled = {"edge_factor"}, .fill = fill_kinds},
    {"gain", "What each technique adds", "scale", .y_label = "speed-up over bfs-topdown", Y_RATIO,
     .fill = fill_gain},
    {"algorithms", "The searches side by side", "backend", .caption = HARMONIC},
    {LEVELS, .wanted = has_levels},
    {0}};

static const figure_kind study_figures[] = {
    {"speedup", "The study's search (bfs-hybrid) against the baseline (bfs-topdown)", "scale",
     .y_label = "speed-up", Y_RATIO, .algo = "bfs-hybrid", .series = "graph",
     .pooled = {"edge_factor"}, .fill = fill_claims},
    {"throughput", "Search throughput", "scale", .caption = HARMONIC, .rows = "graph",
     .pooled = {"edge_factor"}, .by_place = true},
    {LEVELS, .wanted = has_the_study_s_levels},
    {0}};

static const study studies[] = {
    {"BFS", "Vertex-frontier breadth-first search",
     "The study sped up a GPU's breadth-first search by balancing its work, removing duplicates "
     "from "
     "the frontier, and searching bottom-up when the frontier is large. Here bfs-hybrid is that "
     "search, "
     "and bfs-topdown is the baseline. Kronecker graphs are scale-free, as social networks are.",
     bfs_claims, study_figures},
    {0}};

static const key_wording wordings[] = {
    {"scale", NULL, "scale %s", "scale (log₂ of the vertices)"},
    {"graph", "kron", "Kronecker graph", "kind of graph"},
    {"graph", "uniform", "uniform random graph", NULL},
    {"graph", "road", "road-like graph", NULL},
    {"graph", NULL, "%s", NULL},
    {"edge_factor", NULL, "edge factor %s", "edges for each vertex"},
    {"roots", "1", "one root", "roots"},
    {"roots", NULL, "%s roots", NULL},
    {"root", NULL, "from vertex %s", "root"},
    {"direction", NULL, "%s", "direction"},
    {0}};

const family_guide bfs_guide = {&bfs_family, "Search", wordings, studies, .figures = figures};
