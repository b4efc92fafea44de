#include "cli/report/export.h"

#include "cli/report/units.h"
#include "datasets/support/text.h"

#include <stdlib.h>

const char *const export_format_names[] = {"csv", "gbench", "bencher", "github", NULL};

static cJSON *add_gbench_row(cJSON *rows, const result *item, const char *name, const char *type,
                             double ns) {
    cJSON *row = json_add_object(rows);
    json_set_text(row, "name", name);
    json_set_text(row, "run_name", name);
    json_set_text(row, "run_type", type);
    json_set_integer(row, "threads", json_integer(item->record, "threads"));
    json_set_integer(row, "iterations", max_size(json_integer(item->record, "batch"), 1));
    json_set_number(row, "real_time", ns);
    json_set_number(row, "cpu_time",
                    ns); /* its readers need one, and pbench takes only wall time */
    json_set_text(row, "time_unit", "ns");
    if (ns > 0)
        json_set_number(
            row, json_is(item->record, "unit", "B/s") ? "bytes_per_second" : "items_per_second",
            result_rate_at(item, ns));
    return row;
}

static void add_gbench(cJSON *document, const result *item, const char *name) {
    cJSON *rows = json_get(document, "benchmarks");
    const cJSON *samples = json_get(item->record, "samples_ns");
    const size_t count = (size_t)cJSON_GetArraySize(samples);
    size_t index = 0;
    for (const cJSON *sample = samples->child; sample; sample = sample->next) {
        cJSON *row = add_gbench_row(rows, item, name, "iteration", sample->valuedouble);
        json_set_integer(row, "repetitions", count);
        json_set_integer(row, "repetition_index", index++);
    }
}

static cJSON *start_gbench(const result_set *set) {
    const cJSON *run = set->run_count ? set->runs[0] : NULL;
    const cJSON *machine = json_get(run, "machine");
    cJSON *document = cJSON_CreateObject();
    cJSON *context = cJSON_AddObjectToObject(document, "context");
    json_set_text(context, "date", json_text(run, "started"));
    json_set_text(context, "host_name", json_text(machine, "host"));
    json_set_text(context, "executable", "pbench");
    json_set_integer(context, "num_cpus", json_integer(machine, "cpus"));
    cJSON_AddArrayToObject(document, "benchmarks");
    return document;
}

static void add_bencher(cJSON *document, const result *item, const char *name) {
    const summary time = result_time(item);
    cJSON *latency = cJSON_AddObjectToObject(cJSON_AddObjectToObject(document, name), "latency");
    json_set_number(latency, "value", time.median);
    json_set_number(latency, "lower_value", time.low);
    json_set_number(latency, "upper_value", time.high);
}

static void add_github(cJSON *document, const result *item, const char *name) {
    const summary time = result_time(item);
    cJSON *row = json_add_object(document);
    char range[48];
    snprintf(range, sizeof range, "± %.6g", (time.high - time.low) / 2);
    json_set_text(row, "name", name);
    json_set_text(row, "unit", "ns");
    json_set_number(row, "value", time.median);
    json_set_text(row, "range", range);
    json_set_text(row, "extra",
                  format_rate(result_throughput(item), json_text(item->record, "unit")).text);
}

char *export_text(const result_set *set, export_format format) {
    if (format == EXPORT_CSV)
        return export_csv(set);
    cJSON *document = format == EXPORT_GBENCH    ? start_gbench(set)
                      : format == EXPORT_BENCHER ? cJSON_CreateObject()
                                                 : cJSON_CreateArray();
    for (const result *item = set->items; item < set->items + set->count; item++) {
        char *name = result_name(set, item);
        if (result_ok(item))
            (format == EXPORT_GBENCH    ? add_gbench
             : format == EXPORT_BENCHER ? add_bencher
                                        : add_github)(document, item, name);
        free(name);
    }
    char *text = json_print(document);
    cJSON_Delete(document);
    return text;
}
