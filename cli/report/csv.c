/* One row for each case, as RFC 4180 has it. Each param gets a column. */
#include "cli/report/export.h"

#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

/* Params beyond this many are left out, which keeps a foreign file's size linear. */
enum { MAX_PARAM_COLUMNS = 64 };

static const char *const leading[] = {"id", "family", "algo", "backend", "threads", "device"};
static const char *const trailing[] = {"status", "reason", "median_ns", "prepare_ns", "throughput",
                                       "unit",   "isa",    "note",      "library"};
static const char *const of_device[] = {"kernel_ns", "upload_ns", "download_ns", "end_to_end_ns"};
static const char *const of_machine[] = {"host", "cpu"};

/* A spreadsheet would run it as a formula, or take it for a number or a date. */
static bool needs_guard(const char *text) {
    const char *first = text + strspn(text, " ");
    const size_t digits = strspn(text, "0123456789");
    const bool plain_number = !text[digits] && digits <= 15 && (*text != '0' || digits == 1);
    return *first && (strchr("=+-@\t\r\n", *first) ||
                      (digits && !plain_number && !text[strspn(text, "0123456789.,-/:eE ")]));
}

static void print_text(FILE *stream, const char *text) {
    fputs(needs_guard(text) ? "\"'" : "\"", stream);
    for (; *text; text++)
        fprintf(stream, *text == '"' ? "\"%c" : "%c", *text);
    fputc('"', stream);
}

static void print_value(FILE *stream, const cJSON *value) {
    if (cJSON_IsNumber(value)) {
        fprintf(stream, "%.15g", value->valuedouble);
    } else if (value && !cJSON_IsNull(value)) {
        char *printed = cJSON_PrintUnformatted(value);
        print_text(stream, cJSON_IsString(value) ? value->valuestring : printed);
        free(printed);
    }
}

/* With `titles`, the keys themselves. */
static void print_cells(FILE *stream, bool titles, const cJSON *fields, const char *const *keys,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (keys != leading || i > 0)
            fputc(',', stream);
        if (titles)
            print_text(stream, keys[i]);
        else
            print_value(stream, json_get(fields, keys[i]));
    }
}

static void print_row(FILE *stream, const result *item, const char *const *params,
                      size_t param_count) {
    const bool titles = !item->record;
    print_cells(stream, titles, item->record, leading, COUNT_OF(leading));
    print_cells(stream, titles, item->params, params, param_count);
    print_cells(stream, titles, item->record, trailing, COUNT_OF(trailing));
    if (!titles && result_ok(item))
        fprintf(stream, ",%.15g,%.15g", result_time(item).low, result_time(item).high);
    else
        fputs(titles ? ",\"ci_low_ns\",\"ci_high_ns\"" : ",,", stream);
    print_cells(stream, titles, result_device_times(item), of_device, COUNT_OF(of_device));
    print_cells(stream, titles, json_get(item->run, "machine"), of_machine, COUNT_OF(of_machine));
    print_cells(stream, titles, item->run, (const char *const[]){"seed"}, 1);
    fputs("\r\n", stream);
}

static void print_csv(FILE *stream, const void *context) {
    const result_set *set = context;
    const char *params[MAX_PARAM_COLUMNS];
    size_t count = 0;
    for (const result *item = set->items; item < set->items + set->count; item++) {
        for (const cJSON *param = item->params->child; param && count < MAX_PARAM_COLUMNS;
             param = param->next) {
            size_t column = 0;
            while (column < count && strcmp(params[column], param->string) != 0)
                column++;
            params[column] = param->string;
            count += column == count;
        }
    }
    qsort(params, count, sizeof *params, text_compare);
    print_row(stream, &(result){0}, params, count);
    for (const result *item = set->items; item < set->items + set->count; item++)
        print_row(stream, item, params, count);
}

char *export_csv(const result_set *set) {
    return text_printed(print_csv, set);
}
