/* One row for each case, as RFC 4180 has it. Each param gets a column. */
#include "cli/report/export.h"

#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Params beyond this many are left out, which keeps a foreign file's size linear. */
enum { MAX_PARAM_COLUMNS = 64 };

/* A spreadsheet would run it as a formula, or take it for a number or a date. */
static bool needs_guard(const char *text) {
    const char *first = text + strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    const bool plain_number = !text[digits] && digits <= 15 && (*text != '0' || digits == 1);
    return *first && (strchr("=+-@\t\r\n", *first) ||
                      (digits && !plain_number && !text[strspn(text, "0123456789.,-/:eE ")]));
}

static void print_quoted(FILE *stream, const char *text) {
    fputs(needs_guard(text) ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', stream);
        fputc(*text, stream);
    }
    fputc('"', stream);
}

/* Each cell but a row's first starts with its comma. Empty text and NaN leave it blank. */
static void print_text(FILE *stream, const char *text) {
    fputc(',', stream);
    if (*text)
        print_quoted(stream, text);
}

static void print_number(FILE *stream, bool known, double value) {
    fputc(',', stream);
    if (known && !isnan(value))
        fprintf(stream, "%.15g", value);
}

/* A set stands as the JSON array that the result file has. */
static void print_param(FILE *stream, const params *point, const char *key) {
    const param *value = params_find(point, key);
    if (!value || value->type == PARAM_INTEGER || value->type == PARAM_REAL) {
        print_number(stream, value != NULL, params_number(point, key));
    } else if (value->type == PARAM_SET) {
        uint8_t members[PARAM_SET_LIMIT];
        fputs(",\"[", stream);
        for (size_t i = 0, count = param_members(value, members); i < count; i++)
            fprintf(stream, "%s%u", i ? "," : "", members[i]);
        fputs("]\"", stream);
    } else {
        print_text(stream, value->text ? value->text : value->integer ? "true" : "false");
    }
}

/* Scripts may count columns, so new ones go last. */
static void print_titles(FILE *stream, text_list keys) {
    static const char *const trailing[] = {
        "status",     "reason",    "median_ns", "prepare_ns",    "throughput",
        "unit",       "isa",       "note",      "library",       "ci_low_ns",
        "ci_high_ns", "kernel_ns", "upload_ns", "download_ns",   "end_to_end_ns",
        "host",       "cpu",       "seed",      "scratch_bytes", "noisy"};
    fputs("\"id\",\"family\",\"algo\",\"backend\",\"threads\",\"device\"", stream);
    for (size_t i = 0; i < keys.count; i++)
        print_text(stream, keys.items[i]);
    for (size_t i = 0; i < COUNT_OF(trailing); i++)
        print_text(stream, trailing[i]);
    fputs("\r\n", stream);
}

static void print_row(FILE *stream, const result *item, text_list keys) {
    const bool timed = result_ok(item);
    print_quoted(stream, item->id);
    print_text(stream, item->family);
    print_text(stream, item->algo);
    print_text(stream, item->backend);
    print_number(stream, true, (double)item->threads);
    print_text(stream, item->device);
    for (size_t i = 0; i < keys.count; i++)
        print_param(stream, &item->params, keys.items[i]);
    print_text(stream, status_names[item->status]);
    print_text(stream, item->reason);
    print_number(stream, timed, item->time.median);
    print_number(stream, timed, item->prepare_ns);
    print_number(stream, timed, item->throughput);
    print_text(stream, item->unit);
    print_text(stream, item->isa);
    print_text(stream, item->note);
    print_text(stream, item->library);
    print_number(stream, result_has_interval(item), item->time.low);
    print_number(stream, result_has_interval(item), item->time.high);
    print_number(stream, item->on_device, item->device_times.kernel_ns);
    print_number(stream, item->on_device, item->device_times.upload_ns);
    print_number(stream, item->on_device, item->device_times.download_ns);
    print_number(stream, item->on_device, item->device_times.end_to_end_ns);
    print_text(stream, item->run->machine.host);
    print_text(stream, item->run->machine.cpu);
    print_text(stream, item->run->seed);
    print_number(stream, timed, item->scratch_bytes);
    print_number(stream, result_has_interval(item), result_is_noisy(item));
    fputs("\r\n", stream);
}

static void print_csv(FILE *stream, const void *context) {
    const result_set *set = context;
    text_list keys = {(const char *[MAX_PARAM_COLUMNS]){NULL}, 0};
    lookup seen = {0};
    FOR_EACH_RESULT (item, set->all) {
        for (size_t i = 0; i < item->params.count && keys.count < MAX_PARAM_COLUMNS; i++) {
            if (lookup_is_new(&seen, item->params.items[i].key))
                keys.items[keys.count++] = item->params.items[i].key;
        }
    }
    lookup_free(&seen, NULL);
    qsort(keys.items, keys.count, sizeof *keys.items, text_compare);
    print_titles(stream, keys);
    FOR_EACH_RESULT (item, set->all)
        print_row(stream, item, keys);
}

char *export_csv(const result_set *set) {
    return text_printed(print_csv, set);
}
