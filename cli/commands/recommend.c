#include "cli/commands/question.h"

#include "cli/analysis/filter.h"
#include "cli/families/segsort/map.h"
#include "cli/report/grid.h"

/* Many input files, each of its own size, would make a huge table that is nearly empty. */
enum { MAX_PLACES_PER_CELL = 32 };

static grid list_cells(const strategy_map *map) {
    grid grid = grid_new(">size|>segments|pick");
    FOR_EACH_REF (cell, *map)
        GRID_ROW(&grid, map->rows.items[cell->row], map->columns.items[cell->column], cell->pick);
    return grid;
}

static grid tabulate_cells(const strategy_map *map) {
    const size_t width = map->columns.count;
    const char **picks = pool_new(map->rows.count * width, sizeof *picks);
    FOR_EACH_REF (cell, *map)
        picks[cell->row * width + cell->column] = cell->pick;
    grid grid = {0};
    grid_add(&grid, CELL_RIGHT, "size \\ segments");
    FOR_EACH (title, map->columns)
        grid_add(&grid, CELL_LEFT, "%s", title);
    for (size_t row = 0; row < map->rows.count; row++) {
        grid_end_row(&grid);
        grid_add(&grid, CELL_RIGHT, "%s", map->rows.items[row]);
        for (size_t at = row * width; at < (row + 1) * width; at++)
            grid_add(&grid, CELL_LEFT, "%s", picks[at] ? picks[at] : "-");
    }
    return grid;
}

static void print_score(map_score score, FILE *stream) {
    if (score.scenarios == 0) {
        fputs("No scenario scores this map.\n\n", stream);
        return;
    }
    fprintf(stream, "%s: best pick %.1f%%, within 1.5× %.1f%%",
            counted(score.scenarios, "scenario"),
            100 * (double)score.best / (double)score.scenarios,
            100 * (double)score.near / (double)score.scenarios);
    if (score.unmeasured < score.scenarios)
        fprintf(stream, ", mean slowdown %.3f", map_mean_slowdown(score));
    if (score.unmeasured)
        fprintf(stream, "; in %zu the pick has no time, which counts as a miss", score.unmeasured);
    fputs("\n\n", stream);
}

static void print_map(const strategy_map *map, FILE *stream) {
    print_line(stream, "%s on %s", map->backend, map->name);
    const bool sparse = map->rows.count * map->columns.count > MAX_PLACES_PER_CELL * map->count;
    const grid grid = sparse ? list_cells(map) : tabulate_cells(map);
    grid_print(&grid, stream);
    print_score(map->score, stream);
}

static const char *percent_of(size_t part, size_t whole) {
    return interned("%.1f%%", 100 * (double)part / (double)whole);
}

/* How well a map made elsewhere would serve a machine that it has never seen. */
static void print_left_out(result_list results, FILE *stream) {
    grid grid = grid_new("back end|left out|>scenarios|>best pick|>within 1.5×|>mean slowdown");
    FOR_EACH (pool, results_by(scenario_results(results), BY_BACKEND)) {
        const group_list everywhere = results_by(pool, BY_MACHINE | BY_PROCESSOR);
        FOR_EACH (own, everywhere.count > 1 ? everywhere : (group_list){0}) {
            const result *first = own.items[0];
            const map_score score = map_score_left_out(&everywhere, own);
            GRID_ROW(&grid, first->backend,
                     joined(first->run->computer->name, ", ", first->device.name),
                     interned("%zu", score.scenarios), percent_of(score.best, score.scenarios),
                     percent_of(score.near, score.scenarios),
                     score.unmeasured < score.scenarios ? interned("%.3f", map_mean_slowdown(score))
                                                        : "-");
        }
    }
    if (!grid_has_rows(&grid))
        return;
    fputs("Each machine or device, scored on a map that was made without it:\n", stream);
    grid_print(&grid, stream);
    fputc('\n', stream);
}

/* No two runs give a case the same times. */
static const char *measurement_key(const result *item) {
    return interned("%s %s %a %a %a %a", item->id, item->run->seed, item->time.median,
                    item->time.low, item->time.high, item->prepare_ns);
}

static bool share_a_case(result_list a, result_list b) {
    lookup seen = {0};
    FOR_EACH (item, a)
        *lookup_entry(&seen, measurement_key(item)) = &seen;
    FOR_EACH (item, b) {
        if (result_ok(item) && lookup_find(&seen, measurement_key(item)))
            return true;
    }
    return false;
}

static void print_profiles(result_list training, result_list testing, FILE *stream) {
    if (WHERE(item, training, item->run->is_tuned).count ||
        WHERE(item, testing, item->run->is_tuned).count)
        print_line(stream, "Made with profile %s, and scored with profile %s.",
                   list_values(training, PROFILE_KEY), list_values(testing, PROFILE_KEY));
}

static bool make_maps(result_list training, result_list testing, output *output,
                      error_info *error) {
    map_set maps = maps_build(training);
    map_score total = {0};
    maps_evaluate(&maps, testing, &total);
    const bool held_out = training.items != testing.items && !share_a_case(training, testing);
    FILE *stream = output->stream == stdout ? stderr : stdout;
    FOR_EACH (map, maps)
        print_map(map, stream);
    print_left_out(training, stream);
    fputs("In all, ", stream);
    print_score(total, stream);
    fputs(held_out ? "Scored on other results (--evaluate), which had no part in making the map.\n"
                   : "Scored on the same results that made the map, which flatters it: --evaluate "
                     "scores it on a separate run.\n",
          stream);
    print_profiles(scenario_results(training), scenario_results(testing), stream);
    const char *basis = held_out ? "other results" : "the results that made it";
    return !output->path || maps_write(&maps, total, basis, output, error);
}

/* A profile changes which strategy is the best, so no map pools a device's profiles. */
static bool keep_one_profile(result_list *results, const char *which, error_info *error) {
    const result_list scenarios = scenario_results(*results);
    if (!results_mix_profiles(scenarios))
        return true;
    if (WHERE(item, scenarios, !item->run->is_tuned).count) {
        fprintf(stderr,
                "pbench: leaving out the tuned cases among %s; --only profile=NAME takes those "
                "instead\n",
                which);
        *results = WHERE(item, *results, !item->run->is_tuned);
        return true;
    }
    return results_by(scenarios, BY_BACKEND | BY_PROCESSOR | BY_PROFILE).count ==
               results_by(scenarios, BY_BACKEND | BY_PROCESSOR).count ||
           FAIL(error, ERROR_INPUT, "%s have the profiles %s; choose one with --only profile=NAME",
                which, list_values(scenarios, PROFILE_KEY));
}

static bool read_scenarios(result_list *results, text_list paths, const arguments *arguments,
                           const char *which, error_info *error) {
    result_set *set = pool_new(1, sizeof *set);
    if (!read_result_files(set, paths, results_read, error))
        return false;
    result_view view = view_new(set, set->all);
    if (!view_filter(&view, argument_list(arguments, "only"), error))
        return FAIL_WITHIN(error, "--only: in %s", which);
    *results = view.all;
    return scenario_results(*results).count ? keep_one_profile(results, which, error)
                                            : FAIL(error, ERROR_INPUT,
                                                   "%s compare no segmented-sort strategies; "
                                                   "`pbench run --algo segsort` makes some",
                                                   which);
}

static bool recommend(const arguments *arguments, error_info *error) {
    const text_list held_out = argument_list(arguments, "evaluate");
    result_list training = {0};
    result_list testing = {0};
    output output = {0};
    return open_output(&output, arguments, "output", MAP_FORMAT, error) &&
           read_scenarios(&training, arguments->files, arguments, "the results", error) &&
           (!held_out.count ||
            read_scenarios(&testing, held_out, arguments, "the results for --evaluate", error)) &&
           make_maps(training, held_out.count ? testing : training, &output, error);
}

const command recommend_command = {
    .name = "recommend",
    .summary = "map the best segmented sort by size and segment count, and score the map",
    .usage = "FILE… [--evaluate FILE…] [-o MAP]",
    .examples = "  pbench run --algo segsort --lengths equal,random -o first.json\n"
                "  pbench run --algo segsort --lengths equal,random --seed 2 -o second.json\n"
                "  pbench recommend first.json --evaluate second.json -o map.json\n"
                "  pbench run --algo seg-auto --map map.json\n",
    .options =
        (const command_option[]){
            {"evaluate", "FILE…", .help = "score the map on these results instead",
             .repeatable = true, .takes_files = true},
            ONLY_OPTION,
            {"output", "MAP", .help = "save the map, for `run --map`", .letter = 'o'},
            {0}},
    .files = ANY_FILES,
    .run = recommend,
};
