#include "cli/commands/question.h"

#include "cli/analysis/history.h"
#include "cli/analysis/steps.h"
#include "cli/base/units.h"
#include "cli/report/figure.h"
#include "cli/report/grid.h"
#include "cli/report/index_page.h"
#include "cli/report/looks.h"

#include <math.h>

enum { SPARK_RUNS = 40, COMMIT_LETTERS = 12 };

static const char *commit_of(const history *past, size_t run) {
    return result_value(past->runs.items[run], "commit", false);
}

static void print_steps_json(history_list list) {
    cJSON *document = cJSON_CreateObject();
    cJSON *steps = cJSON_AddArrayToObject(document, "steps");
    FOR_EACH_REF (past, list) {
        for (size_t run = 0; run < past->runs.count; run++) {
            if (!history_steps_at(past, run))
                continue;
            const result *first = past->runs.items[run];
            cJSON *step = json_add_object(steps);
            json_set_text(step, "id", first->id);
            json_set_text(step, "commit", commit_of(past, run));
            json_set_number(step, "ratio", past->levels[run] / past->levels[run - 1]);
            json_set_text(step, "date", first->run->started);
            json_set_text(step, "processor", result_processor_name(first));
            json_set_text(step, "profile",
                          first->run->is_tuned ? profile_id(first->run->profile_hash) : NULL);
            json_set_number(step, "before_ns", past->levels[run - 1]);
            json_set_number(step, "after_ns", past->levels[run]);
        }
    }
    json_print(document, stdout);
}

/* The latest times. The scale spans at least 30%, so that noise looks small. */
static const char *sparkline(result_list runs) {
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const size_t from = max_size(runs.count, SPARK_RUNS) - SPARK_RUNS;
    double least = INFINITY;
    double most = 0;
    for (size_t i = from; i < runs.count; i++) {
        least = fmin(least, runs.items[i]->time.median);
        most = fmax(most, runs.items[i]->time.median);
    }
    const size_t tallest = COUNT_OF(bars) - 1;
    const char *line = "";
    for (size_t i = from; i < runs.count; i++) {
        const double share = log(runs.items[i]->time.median / least) / log(fmax(most / least, 1.3));
        line = joined(line, "", bars[lround(fmin(share, 1) * (double)tallest)]);
    }
    return line;
}

static void print_histories(history_list list, double threshold) {
    grid cases = grid_new("case|>runs|>latest|time, oldest first");
    grid steps = grid_new("case|commit|date|>before|>after|>after ÷ before");
    size_t longest = 0;
    FOR_EACH_REF (past, list) {
        const result_list runs = past->runs;
        longest = max_size(longest, runs.count);
        GRID_ROW(&cases, past->name, interned("%zu", runs.count),
                 format_time(runs.items[runs.count - 1]->time.median), sparkline(runs));
        for (size_t run = 0; run < runs.count; run++) {
            if (history_steps_at(past, run))
                GRID_ROW(&steps, past->name, commit_of(past, run), runs.items[run]->run->started,
                         format_time(past->levels[run - 1]), format_time(past->levels[run]),
                         format_figures(past->levels[run] / past->levels[run - 1]),
                         past->levels[run] > past->levels[run - 1] ? "slower" : "faster");
        }
    }
    grid_print(&cases, stdout);
    if (grid_has_rows(&steps))
        puts("\nLasting steps, each with the first commit after it:\n");
    else if (longest / 2 < STEP_LEAST_RUNS)
        printf("\nIt takes %d runs of a case to find a lasting step.\n", 2 * STEP_LEAST_RUNS);
    else
        printf("\nNo case has a lasting step of more than %g%%.\n", 100 * threshold);
    grid_print(&steps, stdout);
}

static void draw_history(canvas *canvas, const history *past) {
    const result *first = past->runs.items[0];
    const result *last = past->runs.items[past->runs.count - 1];
    chart chart = {
        .name = joined("trend", "-", result_tuned_id(first)),
        .title = result_tuned_id(first),
        .caption = interned("Measured on %s.", result_processor_name(first)),
        .x_label = interned("run, from %.10s to %.10s", first->run->started, last->run->started),
        .y_label = "time",
        .y_quantity = Y_SECONDS};
    for (size_t run = 0; run < past->runs.count; run++) {
        chart_point point = seconds_point(past->runs.items[run]);
        point.x = (double)run + 1;
        chart_add(&chart, (panel_name){0},
                  (series_look){"median", algorithm_look(canvas, first).style, DASH_SOLID}, point);
        chart_add(&chart, (panel_name){0},
                  (series_look){"lasting level", STYLE_REFERENCE, DASH_SOLID},
                  exact_point(point.x, past->levels[run] / 1e9));
        if (history_steps_at(past, run))
            chart.caption =
                interned("%s It takes %s the time from run %zu, commit %.*s.", chart.caption,
                         format_ratio(past->levels[run] / past->levels[run - 1]), run + 1,
                         COMMIT_LETTERS, commit_of(past, run));
    }
    canvas->topic.family = first->family;
    canvas_draw(canvas, &chart);
}

static bool draw_histories(canvas *canvas, history_list list, error_info *error) {
    FOR_EACH_REF (past, list)
        draw_history(canvas, past);
    return canvas_succeeded(canvas, error) && index_write(canvas, (finding_list){0}, error);
}

static bool check_no_recent_slowdown(history_list list, error_info *error) {
    const history_list slowed = WHERE(past, list, history_slowed_recently(&past));
    if (!slowed.count)
        return true;
    const history *first = slowed.items;
    const size_t run = history_latest_step(first);
    return FAIL(
        error, ERROR_REGRESSION,
        "%s slowed down within the last %d runs, first %s, which takes %s the time from commit %s",
        counted(slowed.count, "case"), RECENT_RUNS, first->name,
        format_ratio(first->levels[run] / first->levels[run - 1]), commit_of(first, run));
}

static bool trend(const arguments *arguments, error_info *error) {
    const bool draws = argument_given(arguments, "output");
    const bool as_json = argument_given(arguments, "json");
    result_view view;
    canvas canvas = {.view = &view, .is_quiet = as_json};
    double threshold = 0;
    if (!read_threshold(arguments, &threshold, error) || !read_question(&view, arguments, error) ||
        (draws && !open_canvas(&canvas, arguments, error)))
        return false;
    const history_list list = histories_in(view.timed, threshold);
    const bool ok = !draws || draw_histories(&canvas, list, error);
    if (as_json)
        print_steps_json(list);
    else
        print_histories(list, threshold);
    return ok && (!argument_given(arguments, "strict") || check_no_recent_slowdown(list, error));
}

const command trend_command = {
    .name = "trend",
    .summary = "show each case over its runs, and name the commit of each lasting step",
    .usage = "FILE… [--json] [-o DIR] [OPTION]…",
    .examples =
        "  pbench run --plugin mine.so --label commit=$(git rev-parse HEAD) -o history/1.json\n"
        "  pbench trend history/*.json -o figures\n",
    .options =
        (const command_option[]){
            {"json", .help = "print the steps as JSON"},
            {"strict",
             .help = "exit 4 if a case's latest step is a slowdown within its last five runs"},
            {"threshold", "PERCENT", "the smallest step to report", .fallback = "10"},
            {"output", "DIR", .help = "also draw each case there", .letter = 'o'},
            ONLY_OPTION,
            IMAGE_OPTIONS,
            {0}},
    .files = ANY_FILES,
    .run = trend,
};
