#include "cli/commands/command.h"

#include "cli/families/segsort/map.h"
#include "cli/report/grid.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

static void print_cells(const cJSON *map, FILE *stream) {
    const quantity_list columns = map_axis(map, "segments");
    const quantity_list rows = map_axis(map, "size");
    const char **picks = array_new(columns.count * rows.count, sizeof *picks);
    const cJSON *cell = NULL;
    cJSON_ArrayForEach (cell, json_get(map, "cells"))
        picks[map_axis_index(rows, json_integer(cell, "size")) * columns.count +
              map_axis_index(columns, json_integer(cell, "segments"))] = json_text(cell, "pick");
    grid grid = {0};
    grid_add(&grid, CELL_RIGHT, "size \\ segments");
    for (size_t c = 0; c < columns.count; c++)
        grid_add(&grid, CELL_LEFT, "%s", format_quantity(columns.values[c]).text);
    for (size_t i = 0; i < rows.count * columns.count; i++) {
        if (i % columns.count == 0) {
            grid_end_row(&grid);
            grid_add(&grid, CELL_RIGHT, "%s", format_bytes(rows.values[i / columns.count]).text);
        }
        grid_add(&grid, CELL_LEFT, "%s", picks[i] ? picks[i] : "-");
    }
    grid_end_row(&grid);
    grid_print(&grid, stream);
    free(picks);
    free(columns.values);
    free(rows.values);
}

static void report_score(cJSON *owner, map_score score, const char *basis, FILE *stream) {
    if (score.scenarios == 0) {
        fputs("No scenario scores this map.\n\n", stream);
        return;
    }
    cJSON *json = cJSON_AddObjectToObject(owner, "score");
    json_set_text(json, "on", basis);
    json_set_integer(json, "scenarios", score.scenarios);
    json_set_integer(json, "unmeasured", score.unmeasured);
    json_set_number(json, "best", (double)score.best / (double)score.scenarios);
    json_set_number(json, "within_1.5x", (double)score.near / (double)score.scenarios);
    json_set_number(json, "mean_slowdown", map_mean_slowdown(score));
    fprintf(stream, "%zu scenarios: best pick %.1f%%, within 1.5× %.1f%%", score.scenarios,
            100 * json_number(json, "best"), 100 * json_number(json, "within_1.5x"));
    if (score.unmeasured < score.scenarios)
        fprintf(stream, ", mean slowdown %.3f", map_mean_slowdown(score));
    if (score.unmeasured)
        fprintf(stream, "; in %zu the pick has no time, which counts as a miss", score.unmeasured);
    fputs("\n\n", stream);
}

/* No two runs give a case the same samples. */
static bool share_a_case(scenario_list a, scenario_list b) {
    lookup seen = {0};
    bool shared = false;
    for (size_t i = 0; i < a.count + b.count; i++) {
        const scenario *next = i < a.count ? &a.items[i] : &b.items[i - a.count];
        char *text = cJSON_PrintUnformatted(next->example->record);
        text_append(&text, "%s", json_text(next->example->run, "seed"));
        if (i < a.count)
            *lookup_slot(&seen, text) = &seen;
        else
            shared |= lookup_find(&seen, text) != NULL;
        free(text);
    }
    lookup_free(&seen, NULL);
    return shared;
}

static void print_maps(cJSON *document, scenario_list scored, bool held_out, FILE *stream) {
    const char *basis = held_out ? "other results" : "the results that made it";
    cJSON *map = NULL;
    cJSON_ArrayForEach (map, json_get(document, "maps")) {
        char *heading = text_new("%s on %s", json_text(map, "backend"),
                                 json_is(map, "device", MAP_ANY_DEVICE) ? "all devices together"
                                                                        : json_text(map, "device"));
        fprintf(stream, "%s\n", text_flatten(heading));
        free(heading);
        print_cells(map, stream);
        report_score(map, map_evaluate(document, map, scored), basis, stream);
    }
    fputs("In all, ", stream);
    report_score(document, map_evaluate(document, NULL, scored), basis, stream);
    fputs(held_out ? "Scored on other results (--evaluate), which had no part in making the map.\n"
                   : "Scored on the same results that made the map, which flatters it: --evaluate "
                     "scores it on a separate run.\n",
          stream);
}

static bool has_scenarios(scenario_list list, const char *which, pb_error *error) {
    return list.count > 0 ||
           FAIL(error, ERROR_INPUT,
                "%s compare no segmented-sort strategies; `pbench run --algo segsort` makes some",
                which);
}

static bool recommend(const arguments *arguments, pb_error *error) {
    const bool evaluating = argument_given(arguments, "evaluate");
    result_set made_from = {0};
    result_set held_out = {0};
    output output = {0};
    bool ok =
        open_output(&output, arguments, error) && read_result_files(&made_from, arguments, error);
    const cJSON *path = NULL;
    cJSON_ArrayForEach (path, json_get(arguments->options, "evaluate"))
        ok = ok && results_read(&held_out, path->valuestring, error);
    const scenario_list training = scenarios_in(&made_from);
    const scenario_list testing = scenarios_in(&held_out);
    ok = ok && has_scenarios(training, "the results", error) &&
         (!evaluating || has_scenarios(testing, "the results for --evaluate", error));
    if (ok) {
        cJSON *document = map_build(training);
        print_maps(document, evaluating ? testing : training,
                   evaluating && !share_a_case(training, testing),
                   output.stream == stdout ? stderr : stdout);
        ok = !output.path || output_write_json(&output, document, error);
        cJSON_Delete(document);
    }
    free(training.items);
    free(testing.items);
    results_free(&made_from);
    results_free(&held_out);
    output_close(&output);
    return ok;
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
            {"output", "MAP", .help = "save the map, for `run --map`", .letter = 'o'},
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = recommend,
};
