#include "cli/commands/gate/account.h"

#include "cli/report/grid.h"
#include "cli/report/units.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void add_case(cJSON *cases, const gate_case *item) {
    cJSON *json = json_add_object(cases);
    json_set_text(json, "id", item->id);
    json_set_text(json, "verdict", gate_case_verdict(item));
    json_set_text(json, "cause", item->cause);
    if (item->fate != FATE_COMPARED || item->test.log_ratios.count == 0)
        return;
    const summary shift = paired_estimate(&item->test.log_ratios);
    json_set_number(json, "ratio", exp(shift.median));
    json_set(json, "interval",
             cJSON_CreateDoubleArray((double[]){exp(shift.low), exp(shift.high)}, 2));
    json_set_integer(json, "pairs", item->test.pairs);
    json_set_number(json, "base_ns", summarise(&item->base_ns).median);
    json_set_number(json, "new_ns", summarise(&item->new_ns).median);
}

static void add_detectable(cJSON *account, const contest *contest) {
    sample_list slowdowns = {0};
    for (const gate_case *item = contest->cases; item < contest->cases + contest->count; item++) {
        if (item->test.log_ratios.count >= PAIRED_FIRST_LOOK)
            samples_add(&slowdowns, 100 * paired_detectable(&item->test.log_ratios));
    }
    samples_sort(&slowdowns);
    if (slowdowns.count) {
        cJSON *json = cJSON_AddObjectToObject(account, "detectable_percent");
        json_set_number(json, "typical", summarise(&slowdowns).median);
        json_set_number(json, "noisiest", slowdowns.values[slowdowns.count - 1]);
    }
    free(slowdowns.values);
}

cJSON *account_build(const contest *contest, const pb_error *failure) {
    cJSON *account = cJSON_CreateObject();
    json_set_text(account, "format", "pbench-gate");
    json_set_integer(account, "version", 1);
    cJSON_AddBoolToObject(account, "passed", !failure);
    json_set_text(account, "cause", failure ? failure->message : NULL);
    json_set_number(account, "threshold_percent", 100 * contest->threshold);
    for (size_t which = 0; which < COUNT_OF(contest->sides); which++) {
        cJSON *json = json_merged(contest->runs[which], NULL);
        json_set_text(json, "path", contest->sides[which].path);
        json_set(account, contest->sides[which].role, json);
    }
    if (sides_are_identical(&contest->sides[0], &contest->sides[1]))
        add_detectable(account, contest);
    cJSON *cases = cJSON_AddArrayToObject(account, "cases");
    for (size_t i = 0; i < contest->count; i++)
        add_case(cases, &contest->cases[i]);
    return account;
}

enum { COLUMNS = 7 };
static const char *const titles[COLUMNS] = {"case",       "verdict",      "base", "new",
                                            "new ÷ base", "98% interval", "pairs"};

/* Free each. Without a ratio, the third is the cause and the rest are NULL. */
static void fill_row(const cJSON *item, char *cells[COLUMNS]) {
    memset(cells, 0, COLUMNS * sizeof *cells);
    cells[0] = text_new("%s", json_text(item, "id"));
    cells[1] = text_new("%s", json_text(item, "verdict"));
    const cJSON *interval = json_get(item, "interval");
    cells[2] = text_new("%s", interval ? format_time(json_number(item, "base_ns")).text
                                       : json_text(item, "cause"));
    if (!interval)
        return;
    cells[3] = text_new("%s", format_time(json_number(item, "new_ns")).text);
    cells[4] = text_new("%.3f", json_number(item, "ratio"));
    cells[5] =
        text_new("%.3f to %.3f", interval->child->valuedouble, interval->child->next->valuedouble);
    cells[6] = text_new("%.0f", json_number(item, "pairs"));
}

static void print_detectable(const cJSON *account, FILE *stream) {
    const cJSON *detectable = json_get(account, "detectable_percent");
    if (detectable)
        fprintf(stream,
                "\nBoth sides are the same program. The smallest slowdown that this runner can "
                "detect is "
                "about %.1f%% in a typical case, and %.1f%% in the noisiest.\n",
                json_number(detectable, "typical"), json_number(detectable, "noisiest"));
}

void account_print(const cJSON *account, FILE *stream) {
    grid grid = {0};
    const cJSON *item = json_get(account, "cases")->child;
    for (size_t i = 0; item && i < COLUMNS; i++)
        grid_add(&grid, i < 2 ? CELL_LEFT : CELL_RIGHT, "%s", titles[i]);
    for (; item; item = item->next) {
        char *cells[COLUMNS];
        fill_row(item, cells);
        grid_end_row(&grid);
        for (size_t i = 0; i < COLUMNS && cells[i]; i++) {
            grid_add(&grid,
                     i < 2                     ? CELL_LEFT
                     : json_get(item, "ratio") ? CELL_RIGHT
                                               : CELL_REST,
                     "%s", cells[i]);
            free(cells[i]);
        }
    }
    grid_end_row(&grid);
    grid_print(&grid, stream);
    print_detectable(account, stream);
    if (cJSON_IsTrue(json_get(account, "passed")))
        fprintf(stream, "\nPassed: no confirmed slowdown above %g%%.\n",
                json_number(account, "threshold_percent"));
}

/* Nothing in it becomes markup, a link or a mention. */
static void print_plain(const char *text, FILE *stream) {
    for (; text && *text; text++) {
        if (strchr("\\`*_[]()<>|&~!#@:$", *text))
            fprintf(stream, "&#%d;%s", *text, strchr("@#:", *text) ? "&#8203;" : "");
        else
            fputc((uint8_t)*text < ' ' ? ' ' : *text, stream);
    }
}

static void print_markdown(FILE *stream, const void *context) {
    const cJSON *account = context;
    const bool passed = cJSON_IsTrue(json_get(account, "passed"));
    fprintf(stream, "## pbench gate: %s\n\n", passed ? "passed" : "failed");
    print_plain(passed ? "No confirmed slowdown" : json_text(account, "cause"), stream);
    fprintf(stream, ". The threshold is %g%%.\n\n|", json_number(account, "threshold_percent"));
    for (size_t i = 0; i < COLUMNS; i++)
        fprintf(stream, " %s |", titles[i]);
    fputs("\n|---|---|--:|--:|--:|--:|--:|\n", stream);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, json_get(account, "cases")) {
        char *cells[COLUMNS];
        fill_row(item, cells);
        const bool fails = json_is(item, "verdict", "slower") || json_is(item, "verdict", "lost") ||
                           json_is(item, "verdict", "wrong");
        for (size_t i = 0; i < COLUMNS; i++) {
            fputs(i == 1 && fails ? "| **" : "| ", stream);
            print_plain(cells[i], stream);
            fputs(i == 1 && fails ? "** " : " ", stream);
            free(cells[i]);
        }
        fputs("|\n", stream);
    }
    print_detectable(account, stream);
}

char *account_markdown(const cJSON *account) {
    return text_printed(print_markdown, account);
}
