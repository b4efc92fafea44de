#include "cli/report/results.h"

#include "algos/runtime/memory.h"
#include "algos/runtime/text.h"
#include "cli/report/validate.h"
#include "datasets/text_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond the largest plan's results, and refused before any of it is read. */
#define MAX_FILE_BYTES (1024 * MIB)

static bool same_machine(const cJSON *a, const cJSON *b) {
    return json_is(a, "host", json_text(b, "host")) && json_is(a, "cpu", json_text(b, "cpu"));
}

static size_t machine_number(result_set *set, const cJSON *machine) {
    for (size_t i = 0; i < set->machine_count; i++) {
        if (same_machine(set->machines[i], machine))
            return i;
    }
    set->machines = array_grow(set->machines, set->machine_count, sizeof(cJSON *));
    set->machines[set->machine_count] = machine;
    return set->machine_count++;
}

static uint32_t count_repeat(result_set *set, const result *item) {
    char *key = text_new("%zu/%s/%s", item->machine, json_text(item->record, "device"),
                         json_text(item->record, "id"));
    void **seen = lookup_slot(&set->repeats, key);
    free(key);
    if (!*seen)
        *seen = array_new(1, sizeof(uint32_t));
    return (*(uint32_t *)*seen)++;
}

void results_add(result_set *set, const cJSON *document, const char *origin) {
    const cJSON *runs = json_get(document, "runs");
    result *by_run = array_new((size_t)cJSON_GetArraySize(runs), sizeof *by_run);
    result *next = by_run;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, runs)
        *next++ = (result){.run = entry,
                           .machine = machine_number(set, json_get(entry, "machine")),
                           .origin = origin};
    cJSON_ArrayForEach (entry, json_get(document, "cases")) {
        result item = by_run[json_integer(entry, "run")];
        item.record = entry;
        item.params = json_get(entry, "params");
        item.repeat = count_repeat(set, &item);
        set->items = array_grow(set->items, set->count, sizeof item);
        set->items[set->count++] = item;
    }
    free(by_run);
}

static cJSON *parse(const char *text, pb_error *error) {
    const char *end = text;
    cJSON *document = cJSON_ParseWithOpts(text, &end, true);
    if (document)
        return document;
    size_t line = 1;
    for (const char *letter = text; letter < end; letter++)
        line += *letter == '\n';
    if (text[strspn(text, " \t\r\n")] == '\0')
        error_set(error, ERROR_INPUT, "the file is empty");
    else
        error_set(error, ERROR_INPUT, "line %zu: not JSON, or cut short", line);
    return NULL;
}

bool results_read(result_set *set, const char *path, pb_error *error) {
    char *text = text_file_read(path, MAX_FILE_BYTES, error);
    if (!text)
        return false;
    cJSON *document = parse(text, error);
    free(text);
    if (!document || !validate_results(document, error)) {
        cJSON_Delete(document);
        return FAIL_WITHIN(error, "%s", path);
    }
    if (!set->documents)
        set->documents = cJSON_CreateArray();
    cJSON_AddItemToArray(set->documents, document);
    results_add(set, document, path);
    return true;
}

void results_free(result_set *set) {
    free(set->items);
    free(set->machines);
    cJSON_Delete(set->documents);
    lookup_free(&set->repeats, free);
}

summary result_time(const result *result) {
    const cJSON *low = json_get(result->record, "ci_ns")->child;
    return (summary){json_number(result->record, "median_ns"), low->valuedouble,
                     low->next->valuedouble};
}

const cJSON *result_device_times(const result *result) {
    return json_get(result->record, json_text(result->record, "backend"));
}

double result_rate_at(const result *result, double ns) {
    return json_number(result->record, "throughput") * json_number(result->record, "median_ns") /
           ns;
}

char *result_backend_label(const result *result) {
    char *label = text_new("%s", json_text(result->record, "backend"));
    const char *device_type = json_text(result_device_times(result), "device_type");
    if (json_is(result->record, "backend", "omp"))
        text_append(&label, " ×%" PRIu64, json_integer(result->record, "threads"));
    if (*device_type)
        text_append(&label, " (%s)", device_type);
    return label;
}

static void **sequential_slot(lookup *index, const result *item) {
    char *params = cJSON_PrintUnformatted(item->params);
    char *key = text_new("%zu/%u/%s/%s", item->machine, item->repeat,
                         json_text(item->record, "algo"), params);
    void **slot = lookup_slot(index, key);
    free(key);
    free(params);
    return slot;
}

lookup results_index_sequential(const result_set *set) {
    lookup index = {0};
    for (result *item = set->items; item < set->items + set->count; item++) {
        if (result_ok(item) && json_is(item->record, "backend", "seq"))
            *sequential_slot(&index, item) = item;
    }
    return index;
}

const result *result_sequential(lookup *index, const result *result) {
    return *sequential_slot(index, result);
}
