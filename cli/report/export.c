#include "cli/report/export.h"

#include "cli/measure/json.h"
#include "cli/report/units.h"

#include <string.h>

const char *const export_format_names[] = {"csv", "gbench", "bencher", "github", NULL};

static cJSON *start_gbench(const result_set *set) {
    cJSON *document = cJSON_CreateObject();
    cJSON *context = cJSON_AddObjectToObject(document, "context");
    if (set->run_count) {
        json_set_text(context, "date", set->runs[0]->started);
        json_set_text(context, "host_name", set->runs[0]->machine.host);
        json_set_text(context, "executable", "pbench");
        json_set_integer(context, "num_cpus", set->runs[0]->machine.cpus);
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
                  joined(format_rate(item->throughput, item->unit).text, ", ",
                         result_is_noisy(item) ? "noisy" : ""));
}

char *export_text(const result_set *set, export_format format) {
    static void (*const add[])(cJSON *, const result *, const char *) = {
        [EXPORT_GBENCH] = add_gbench, [EXPORT_BENCHER] = add_bencher, [EXPORT_GITHUB] = add_github};
    if (format == EXPORT_CSV)
        return export_csv(set);
    cJSON *document = format == EXPORT_GBENCH    ? start_gbench(set)
                      : format == EXPORT_BENCHER ? cJSON_CreateObject()
                                                 : cJSON_CreateArray();
    FOR_EACH_RESULT (item, set->all) {
        if (result_ok(item))
            add[format](document, item, result_name(set, item));
    }
    char *text = json_print(document);
    cJSON_Delete(document);
    return text;
}
