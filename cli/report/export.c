#include "cli/report/export.h"

#include "cli/base/json.h"
#include "cli/base/units.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const export_format_names[] = {"csv", "gbench", "bencher", "github", NULL};

/* ---- CSV, as RFC 4180 has it: a row for each case, and a column for each param ---- */

/* A spreadsheet would run it as a formula, or take it for a number or a date. */
static bool needs_guard(const char *text) {
    const char *first = text + strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    const bool plain_number = !text[digits] && digits <= 15 && (*text != '0' || digits == 1);
    return *first && (strchr("=+-@\t\r\n", *first) ||
                      (digits && !plain_number && !text[strspn(text, "0123456789.,-/:eE ")]));
}

/* Empty text and NaN leave a cell blank. */
static void print_text(FILE *stream, const char *before, const char *text) {
    fputs(before, stream);
    if (!*text)
        return;
    fputs(needs_guard(text) ? "\"'" : "\"", stream);
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"%c" : "%c", *text);
    fputc('"', stream);
}

typedef struct {
    const char *title;
    const char *text; /* NULL for a number */
    double number;
} csv_cell;

/* A set stands as the JSON array that the result file has. */
static csv_cell param_cell(const params *point, const char *key) {
    const param *value = params_find(point, key);
    csv_cell cell = {key, value ? value->text : NULL, params_number(point, key)};
    if (value && value->type == PARAM_FLAG)
        cell.text = value->integer ? "true" : "false";
    if (value && value->type == PARAM_SET) {
        uint8_t members[PARAM_SET_LIMIT];
        const char *list = "";
        for (size_t i = 0, count = param_members(value, members); i < count; i++)
            list = joined(list, ",", interned("%u", members[i]));
        cell.text = interned("[%s]", list);
    }
    return cell;
}

static void print_cell(FILE *stream, const char *before, csv_cell cell, bool title) {
    if (title || cell.text)
        print_text(stream, before, title ? cell.title : cell.text);
    else
        fprintf(stream, isnan(cell.number) ? "%s" : "%s%.15g", before, cell.number);
}

typedef struct {
    const result_view *view;
    text_list keys, labels;
    bool names_machines;
} sheet;

/* Scripts may count columns, so new ones go last. */
static void print_row(FILE *stream, const sheet *sheet, const result *item, bool titles) {
#define TEXT(owner, member)                                                                        \
    { #member, .text = (owner)->member }
#define NUMBER(owner, member)                                                                      \
    { #member, .number = (double)(owner)->member }
    const bool has_interval = result_has_interval(item);
    const csv_cell leading[] = {TEXT(item, id),        TEXT(item, family),
                                TEXT(item, algo),      TEXT(item, backend),
                                NUMBER(item, threads), {"device", .text = item->device.name}};
    const csv_cell trailing[] = {
        {"status", .text = status_names[item->status]},
        TEXT(item, reason),
        {"median_ns", .number = item->time.median},
        NUMBER(item, prepare_ns),
        NUMBER(item, throughput),
        TEXT(item, unit),
        TEXT(item, isa),
        TEXT(item, note),
        TEXT(item, library),
        {"ci_low_ns", .number = has_interval ? item->time.low : NAN},
        {"ci_high_ns", .number = has_interval ? item->time.high : NAN},
        NUMBER(&item->device_times, kernel_ns),
        NUMBER(&item->device_times, upload_ns),
        NUMBER(&item->device_times, download_ns),
        NUMBER(&item->device_times, end_to_end_ns),
        TEXT(&item->run->machine, host),
        TEXT(&item->run->machine, cpu),
        TEXT(item->run, seed),
        NUMBER(item, scratch_bytes),
        {"noisy", .number = has_interval ? (double)result_is_noisy(item) : NAN},
        {"date", .text = item->run->started},
        {"commit", .text = titles ? "" : result_value(item, "commit", false)}};
    text_list taken = {0};
    for (size_t i = 0; i < COUNT_OF(leading) + sheet->keys.count + COUNT_OF(trailing); i++) {
        const size_t key = i - COUNT_OF(leading);
        const csv_cell cell = i < COUNT_OF(leading) ? leading[i]
                              : key < sheet->keys.count
                                  ? param_cell(&item->params, sheet->keys.items[key])
                                  : trailing[key - sheet->keys.count];
        print_cell(stream, i ? "," : "", cell, titles);
        if (titles)
            APPEND(taken, cell.title);
    }
    const bool names_profiles = sheet->view->set->has_tuned_runs;
    FOR_EACH (key, sheet->labels) {
        const char *title = keys_have(taken, key) ? joined("label", "_", key) : key;
        const bool is_name = sheet->names_machines && IS_ONE_OF(key, MACHINE_LABEL);
        const bool is_profile = names_profiles && IS_ONE_OF(key, PROFILE_KEY);
        print_text(stream, ",",
                   titles       ? title
                   : is_name    ? item->run->computer->name
                   : is_profile ? item->run->profile_name
                                : params_text(&item->run->labels, key));
    }
    if (sheet->view->baseline)
        print_cell(stream, ",", (csv_cell){"speedup", NULL, view_speedup(sheet->view, item)},
                   titles);
    if (sheet->names_machines && !keys_have(sheet->labels, MACHINE_LABEL) &&
        !keys_have(sheet->keys, MACHINE_LABEL))
        print_text(stream, ",", titles ? MACHINE_LABEL : item->run->computer->name);
    if (names_profiles && !keys_have(sheet->labels, PROFILE_KEY))
        print_text(stream, ",", titles ? PROFILE_KEY : item->run->profile_name);
    fputs("\r\n", stream);
}

static void print_csv(FILE *stream, const result_view *view, bool names_machines) {
    sheet sheet = {view, .names_machines = names_machines};
    FOR_EACH (item, view->all)
        collect_keys(&sheet.labels, &item->run->labels);
    sheet.labels = keys_join(sheet.labels, NO_KEYS, "commit");
    FOR_EACH (item, view->all)
        collect_keys(&sheet.keys, &item->params);
    if (sheet.keys.count)
        qsort(sheet.keys.items, sheet.keys.count, sizeof(char *), text_compare);
    print_row(stream, &sheet,
              &(result){.family = "", .backend = "", .run = &(run_info){.seed = ""}}, true);
    FOR_EACH (item, view->all)
        print_row(stream, &sheet, item, false);
}

void export_table(const result_view *view, FILE *stream) {
    print_csv(stream, view, true);
}

/* ---- JSON ---- */

static cJSON *start_gbench(const result_set *set) {
    cJSON *document = cJSON_CreateObject();
    cJSON *context = cJSON_AddObjectToObject(document, "context");
    if (set->runs.count) {
        json_set_text(context, "date", set->runs.items[0]->started);
        json_set_text(context, "host_name", set->runs.items[0]->machine.host);
        json_set_text(context, "executable", "pbench");
        json_set_integer(context, "num_cpus", set->runs.items[0]->machine.cpus);
    }
    cJSON_AddArrayToObject(document, "benchmarks");
    return document;
}

/* One row for each case: compare.py takes its overall mean over rows, so a row for each sample
 * would weigh each case by how many samples it happened to get. */
static void add_gbench(cJSON *document, const result *item, const char *name) {
    const double ns = summarise(&item->samples).median;
    cJSON *row = json_add_object(json_get(document, "benchmarks"));
    json_set_text(row, "name", name);
    json_set_text(row, "run_name", name);
    json_set_text(row, "run_type", "iteration");
    json_set_integer(row, "repetitions", 1);
    json_set_integer(row, "repetition_index", 0);
    json_set_integer(row, "threads", item->threads);
    json_set_integer(row, "iterations", item->samples.count * max_size(item->batch, 1));
    json_set_number(row, "real_time", ns);
    json_set_number(row, "cpu_time", ns); /* its readers need one; pbench takes only wall time */
    json_set_text(row, "time_unit", "ns");
    json_set_number(row, strcmp(item->unit, "B/s") == 0 ? "bytes_per_second" : "items_per_second",
                    item->throughput);
    json_set_text(row, "label", result_is_noisy(item) ? "noisy" : NULL);
}

static void add_bencher(cJSON *document, const result *item, const char *name) {
    cJSON *latency = cJSON_AddObjectToObject(cJSON_AddObjectToObject(document, name), "latency");
    json_set_number(latency, "value", item->time.median);
    if (result_has_interval(item)) {
        json_set_number(latency, "lower_value", item->time.low);
        json_set_number(latency, "upper_value", item->time.high);
    }
}

static void add_github(cJSON *document, const result *item, const char *name) {
    cJSON *row = json_add_object(document);
    json_set_text(row, "name", name);
    json_set_text(row, "unit", "ns");
    json_set_number(row, "value", item->time.median);
    if (result_has_interval(item))
        json_set_text(row, "range", interned("± %.6g", (item->time.high - item->time.low) / 2));
    json_set_text(row, "extra",
                  joined(format_rate(item->throughput, item->unit), ", ",
                         result_is_noisy(item) ? "noisy" : ""));
}

void export_print(const result_view *view, size_t format, FILE *stream) {
    const result_set *set = view->set;
    static void (*const add[])(cJSON *, const result *, const char *) = {
        [EXPORT_GBENCH] = add_gbench, [EXPORT_BENCHER] = add_bencher, [EXPORT_GITHUB] = add_github};
    if (format == EXPORT_CSV) {
        print_csv(stream, view, false);
        return;
    }
    cJSON *document = format == EXPORT_GBENCH    ? start_gbench(set)
                      : format == EXPORT_BENCHER ? cJSON_CreateObject()
                                                 : cJSON_CreateArray();
    FOR_EACH (item, view->timed)
        add[format](document, item, result_name(set, item));
    json_print(document, stream);
}
