#include "cli/families/guides.h"
#include "cli/families/registry.h"
#include "cli/families/segsort/map.h"
#include "cli/report/looks.h"
#include "cli/report/wording.h"

/* The scenarios of one back end, type of device and profile, on all machines together. */
static group_list pools_in(result_list results) {
    return results_group(scenario_results(results),
                         (grouping){BY_BACKEND | BY_DEVICE_TYPE, profile_keys(results)});
}

static const char *pool_name(result_list pool, bool names_profile) {
    const result *first = pool.items[0];
    return joined(place_phrase(&(layout){.hides_threads = key_varies(pool, "threads")}, first),
                  ", ", names_profile ? profile_phrase(first) : "");
}

static chart start_chart(const canvas *canvas, result_list results, const char *title,
                         const char *caption) {
    const result *first = results.items[0];
    const text_list shared = WHERE(key, point_keys(first), !key_varies(results, key));
    const group_list machines = results_by(results, BY_MACHINE);
    const char *names = "";
    FOR_EACH (own, machines)
        names = joined(names, "; ", own.items[0]->run->computer->name);
    const char *sources = machines.count > 1
                              ? interned("Over %zu machines together: %s.", machines.count, names)
                              : describe_hardware(canvas->view->set, results);
    sources = joined(sources, " ", describe_profiles(canvas->view->set, results));
    return (chart){
        .name = joined(first->family, "-", canvas->topic.kind),
        .title = title,
        .caption = joined(joined(caption, " ", sentence(phrases_of(first, shared))), " ", sources)};
}

static void draw_s_curves(canvas *canvas, result_list results) {
    chart chart =
        start_chart(canvas, results, "Segmented sort: how far each strategy is from the best",
                    "A scenario is one input on one machine.");
    chart.x_label = "% of the scenarios, from each strategy's best to its worst";
    chart.y_label = "time ÷ best time";
    chart.y_quantity = Y_RATIO;
    chart.y_limit =
        20; /* a few scenarios are thousands of times slower, and would flatten the rest */
    FOR_EACH (pool, pools_in(results)) {
        const group_list scenarios = scenarios_in(pool);
        const panel_name panel = {.column = pool_name(pool, canvas->view->set->has_tuned_runs)};
        FOR_EACH (own, scenarios.count > 1 ? results_by(pool, BY_ALGO) : (group_list){0}) {
            sample_list slowdowns = {0};
            FOR_EACH (item, own)
                APPEND(slowdowns, scenario_slowdown(group_of(&scenarios, item), item->algo));
            samples_sort(&slowdowns);
            const series_look look = algorithm_look(canvas, own.items[0]);
            for (size_t i = 0; i < slowdowns.count; i++)
                chart_add(&chart, panel, look,
                          exact_point(100 * ((double)i + 1) / (double)scenarios.count,
                                      slowdowns.items[i]));
        }
    }
    canvas_draw(canvas, &chart);
}

/* All panels have the rows and columns of all the results, in ascending order. */
static group_list cell_axis(result_list results, const char *key, text_list *names) {
    const group_list groups = results_group(results_sorted(results, key), (grouping){0, KEYS(key)});
    FOR_EACH (own, groups)
        APPEND(*names, result_shown(own.items[0], key));
    return groups;
}

static void draw_cells(canvas *canvas, result_list results, chart chart) {
    results = scenario_results(results);
    chart.x_label = "number of segments";
    chart.y_label = "size of the keys";
    chart.x_scale = X_NAMED;
    const group_list columns = cell_axis(results, "segments", &chart.x_ticks);
    const group_list rows = cell_axis(results, "size", &chart.y_ticks);
    FOR_EACH (pool, pools_in(results)) {
        const strategy_map map = map_build(pool);
        const char *place = pool_name(pool, canvas->view->set->has_tuned_runs);
        FOR_EACH_REF (cell, map) {
            FOR_EACH_REF (tally, *cell) {
                const double slowdown = tally->total_slowdown / (double)tally->runs;
                const chart_point point = {(double)group_number(&columns, tally->example) + 1,
                                           (double)group_number(&rows, tally->example) + 1,
                                           slowdown, slowdown, false};
                if (chart.form == CHART_HEAT_MAP)
                    chart_add(&chart, (panel_name){tally->strategy, place},
                              (series_look){"mean time ÷ best time", 1, DASH_SOLID}, point);
                else if (tally->strategy == cell->pick)
                    chart_add(&chart, (panel_name){.column = place},
                              algorithm_look(canvas, tally->example), point);
            }
        }
    }
    canvas_draw(canvas, &chart);
}

static void draw_heat_maps(canvas *canvas, result_list results) {
    chart chart = start_chart(canvas, results, "Segmented sort: where each strategy is fast", "");
    chart.form = CHART_HEAT_MAP;
    draw_cells(canvas, results, chart);
}

static void draw_map(canvas *canvas, result_list results) {
    chart chart = start_chart(canvas, results, "Segmented sort: the recommended strategy",
                              "Each cell has the strategy that is nearest to the best on average.");
    chart.form = CHART_CHOICES;
    draw_cells(canvas, results, chart);
}

static bool is_strategy(const result *item) {
    return !result_is_automatic(item);
}

/* The two that the claim is about. One segment has no lengths to differ. */
static bool is_fix_or_binned(const result *item) {
    return IS_ONE_OF(item->algo, "seg-fix", "seg-binned") &&
           params_integer(&item->params, "segments") > 1;
}

static void fill_lengths(figure *figure) {
    FOR_EACH (own,
              results_group(figure->results, (grouping){BY_MACHINE | BY_PLACE | BY_ALGO | BY_REPEAT,
                                                        KEYS("segments")})) {
        ratio_mean cost = {0};
        FOR_EACH (item, own) {
            const result *equal = view_with(figure->view, item, "lengths", "equal");
            ratio_add(&cost, equal ? item->time.median / equal->time.median : 0);
        }
        if (cost.count)
            figure_add(figure, own.items[0], "", exact_point(0, ratio_value(cost)));
    }
    figure_add_claim(figure, "15% slower", 1.15);
}

#define S_CURVES                                                                                   \
    { "s-curves", .draw = draw_s_curves }
#define HEAT_MAPS                                                                                  \
    { "heat-maps", .draw = draw_heat_maps }
#define MAP                                                                                        \
    { "map", .draw = draw_map }

static const figure_kind figures[] = {
    {"throughput", "Segmented sort throughput", "segments", .by_place = true},
    {"lengths", "Segmented sort against equal lengths", "segments",
     .y_label = "time ÷ time with equal lengths", .by_place = true,
     .against = {"lengths", "equal"}},
    S_CURVES,
    HEAT_MAPS,
    MAP,
    {0}};

static const figure_kind study_figures[] = {
    S_CURVES,
    {"lengths", "Segmented sort: the cost of segments that differ in length", "segments",
     .y_label = "time ÷ time with equal lengths", Y_RATIO,
     .caption = "Each point is the geometric mean over the sizes.", .wanted = is_fix_or_binned,
     .pooled = {"size", "lengths"}, .by_place = true, .fill = fill_lengths},
    MAP,
    HEAT_MAPS,
    {"throughput", "Segmented sort throughput", "segments", .wanted = is_strategy,
     .rows = "lengths", .by_place = true},
    {0}};

static const study studies[] = {{"Segmented sort", "Segmented sort",
                                 "A segmented sort orders each of many segments of one array. The "
                                 "study compared strategies for it on "
                                 "seven GPUs, and drew a map that picks one by the array's size "
                                 "and its number of segments. Fix sort "
                                 "(seg-fix) tags each key with its segment and sorts once. The "
                                 "binned sort (seg-binned) groups the "
                                 "segments by length.",
                                 segsort_claims, study_figures},
                                {0}};

const family_guide segsort_guide = {&segsort_family, "Segmented sort", sort_wordings, studies,
                                    figures,         "seg-auto",       "copy",        sort_traffic};
