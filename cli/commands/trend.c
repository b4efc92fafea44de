#include "cli/commands/question.h"

#include "cli/measure/steps.h"
#include "cli/report/gallery.h"
#include "cli/report/grid.h"
#include "cli/report/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define DEFAULT_THRESHOLD_PERCENT 10

enum { SPARK_RUNS = 40, COMMIT_LETTERS = 12 };

/* One case on one machine, over its runs. */
typedef struct {
    const char *name;
    result_list runs;
    const double *levels;
} history;

typedef struct {
    history *items;
    size_t count;
} history_list;

/* In seconds. A time that cannot be read counts as the earliest. */
static double start_of(const run_info *run) {
    struct tm time = {0};
    char *rest = strptime(run->started, "%Y-%m-%dT%H:%M:%S", &time);
    if (!rest)
        return -INFINITY;
    const double fraction = *rest == '.' ? strtod(rest, &rest) : 0;
    struct tm zone = {0};
    strptime(rest, "%z", &zone);
    return (double)(timegm(&time) - zone.tm_gmtoff) + fraction;
}

static int compare_starts(const void *left, const void *right, void *starts) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const double x = ((double *)starts)[a->run->number];
    const double y = ((double *)starts)[b->run->number];
    return x != y ? (x > y) - (x < y) : (a->position > b->position) - (a->position < b->position);
}

/* CI machines get a new host name for each job, so histories go by the processor. */
static history_list histories_in(const result_view *view, double threshold) {
    double *starts = pool_new(view->set->run_count, sizeof *starts);
    for (size_t i = 0; i < view->set->run_count; i++)
        starts[i] = start_of(view->set->runs[i]);
    const group_list cases = results_by(view->timed, BY_ID | BY_PROCESSOR);
    const bool ids_repeat = results_by(view->timed, BY_ID).count < cases.count;
    history_list list = {0};
    FOR_EACH_GROUP_OF (runs, cases) {
        qsort_r(runs->items, runs->count, sizeof(result *), compare_starts, starts);
        const sample_list times = {pool_new(runs->count, sizeof(double)), runs->count};
        for (size_t i = 0; i < runs->count; i++)
            times.values[i] = runs->items[i]->time.median;
        const result *first = runs->items[0];
        APPEND(list, (history){joined(first->id, " on ", ids_repeat ? result_processor(first) : ""),
                               *runs, step_levels(&times, threshold)});
    }
    return list;
}

static bool steps_at(const history *past, size_t run) {
    return run > 0 && past->levels[run] != past->levels[run - 1];
}

static const char *commit_of(const history *past, size_t run) {
    return result_value(past->runs.items[run], "commit", false);
}

static void print_steps_json(history_list list) {
    cJSON *document = cJSON_CreateObject();
    cJSON *steps = cJSON_AddArrayToObject(document, "steps");
    for (const history *past = list.items; past && past < list.items + list.count; past++) {
        for (size_t run = 0; run < past->runs.count; run++) {
            if (!steps_at(past, run))
                continue;
            const result *first = past->runs.items[run];
            cJSON *step = json_add_object(steps);
            json_set_text(step, "id", first->id);
            json_set_text(step, "commit", commit_of(past, run));
            json_set_number(step, "ratio", past->levels[run] / past->levels[run - 1]);
            json_set_text(step, "date", first->run->started);
            json_set_text(step, "processor", result_processor(first));
            json_set_number(step, "before_ns", past->levels[run - 1]);
            json_set_number(step, "after_ns", past->levels[run]);
        }
    }
    print_json(document);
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
    for (const history *past = list.items; past && past < list.items + list.count; past++) {
        const result_list runs = past->runs;
        longest = max_size(longest, runs.count);
        GRID_ROW(&cases, past->name, interned("%zu", runs.count),
                 format_time(runs.items[runs.count - 1]->time.median).text, sparkline(runs));
        for (size_t run = 0; run < runs.count; run++) {
            if (steps_at(past, run))
                GRID_ROW(&steps, past->name, commit_of(past, run), runs.items[run]->run->started,
                         format_time(past->levels[run - 1]).text,
                         format_time(past->levels[run]).text,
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
        .name = joined("trend", "-", first->id),
        .title = first->id,
        .subtitle = result_processor(first),
        .x_label = interned("run, from %.10s to %.10s", first->run->started, last->run->started),
        .y_label = "time (s)"};
    for (size_t run = 0; run < past->runs.count; run++) {
        const result *item = past->runs.items[run];
        const double x = (double)run + 1;
        chart_add(&chart, (series_look){"median", 1, 0},
                  (chart_point){x, item->time.median / 1e9, item->time.low / 1e9,
                                item->time.high / 1e9, result_is_noisy(item)});
        chart_add(&chart, (series_look){"lasting level", STYLE_REFERENCE, 0},
                  exact_point(x, past->levels[run] / 1e9));
        if (steps_at(past, run))
            chart.title = interned("%s; %s the time from run %zu, commit %.*s", chart.title,
                                   format_ratio(past->levels[run] / past->levels[run - 1]), run + 1,
                                   COMMIT_LETTERS, commit_of(past, run));
    }
    canvas->family = first->family;
    canvas_draw(canvas, &chart);
}

static bool draw_histories(canvas *canvas, history_list list, pb_error *error) {
    for (size_t i = 0; i < list.count; i++)
        draw_history(canvas, &list.items[i]);
    if (canvas->failed)
        *error = canvas->error;
    return !canvas->failed && gallery_write_index(canvas, NULL, error);
}

static bool trend(const arguments *arguments, pb_error *error) {
    const char *directory = argument(arguments, "output");
    const bool as_json = argument_given(arguments, "json");
    result_set results = {0};
    result_view view;
    canvas canvas = {.view = &view, .is_quiet = as_json};
    double threshold = DEFAULT_THRESHOLD_PERCENT / 100.0;
    bool ok = read_threshold(arguments, &threshold, error) &&
              read_question(&results, &view, arguments, error) &&
              (!directory || open_canvas(&canvas, directory, arguments, error));
    if (ok) {
        const history_list list = histories_in(&view, threshold);
        ok = !directory || draw_histories(&canvas, list, error);
        if (as_json)
            print_steps_json(list);
        else
            print_histories(list, threshold);
    }
    results_free(&results);
    return ok;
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
            {"threshold", "PERCENT", .help = "the smallest step to report (10)"},
            {"output", "DIR", .help = "also draw each case there", .letter = 'o'},
            ONLY_OPTION,
            IMAGE_OPTIONS,
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = trend,
};
