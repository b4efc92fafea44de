#include "cli/report/results.h"

#include "cli/report/validate.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"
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
    if (!*seen) {
        *seen = array_new(1, sizeof(uint32_t));
        key = text_new("any device/%zu/%s", item->machine, json_text(item->record, "id"));
        void **elsewhere = lookup_slot(&set->repeats, key);
        free(key);
        set->mixes_devices |= *elsewhere != NULL;
        *elsewhere = *elsewhere ? *elsewhere : array_new(1, 1);
    }
    return (*(uint32_t *)*seen)++;
}

/* Params may stand in any order, so their texts are hashed and summed. */
static char *contest_key(const result *item, const cJSON *params, bool sequential) {
    uint64_t sum = 0;
    const cJSON *param = NULL;
    cJSON_ArrayForEach (param, params) {
        char *value = cJSON_PrintUnformatted(param);
        sum += random_mix(text_hash(param->string) + random_mix(text_hash(value)));
        free(value);
    }
    const cJSON *record = item->record;
    return text_new("%zu/%u/%" PRIx64 "/%s/%s/%" PRIu64 "/%" PRIu64 "/%s", item->machine,
                    item->repeat, sum, json_text(record, "family"),
                    sequential ? "seq" : json_text(record, "backend"),
                    sequential ? 1 : json_integer(record, "threads"),
                    sequential ? 0 : json_integer(result_device_times(item), "device_index"),
                    sequential ? "" : json_text(record, "device"));
}

static void index_timed(result_set *set, size_t index) {
    char *key = result_contest(&set->items[index]);
    text_append(&key, "/%s", json_text(set->items[index].record, "algo"));
    void **slot = lookup_slot(&set->timed, key);
    free(key);
    *slot = *slot ? *slot : array_new(1, sizeof index);
    *(size_t *)*slot = index;
}

void results_add(result_set *set, const cJSON *document, const char *origin) {
    const cJSON *runs = json_get(document, "runs");
    result *by_run = array_new((size_t)cJSON_GetArraySize(runs), sizeof *by_run);
    result *next = by_run;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, runs) {
        *next++ = (result){.run = entry,
                           .machine = machine_number(set, json_get(entry, "machine")),
                           .origin = origin};
        set->runs = array_grow(set->runs, set->run_count, sizeof(cJSON *));
        set->runs[set->run_count++] = entry;
    }
    cJSON_ArrayForEach (entry, json_get(document, "cases")) {
        result item = by_run[json_integer(entry, "run")];
        item.record = entry;
        item.params = json_get(entry, "params");
        item.repeat = count_repeat(set, &item);
        set->items = array_grow(set->items, set->count, sizeof item);
        set->items[set->count++] = item;
        if (result_ok(&item))
            index_timed(set, set->count - 1);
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

cJSON *document_read(const char *path, bool (*validate)(const cJSON *document, pb_error *error),
                     pb_error *error) {
    char *text = text_file_read(path, MAX_FILE_BYTES, error);
    if (!text)
        return NULL;
    cJSON *document = parse(text, error);
    free(text);
    if (document && validate(document, error))
        return document;
    cJSON_Delete(document);
    error_prefix(error, "%s", path);
    return NULL;
}

bool results_read(result_set *set, const char *path, pb_error *error) {
    cJSON *document = document_read(path, validate_results, error);
    if (!document)
        return false;
    if (!set->documents)
        set->documents = cJSON_CreateArray();
    cJSON_AddItemToArray(set->documents, document);
    results_add(set, document, path);
    return true;
}

void results_free(result_set *set) {
    free(set->items);
    free(set->machines);
    free(set->runs);
    lookup_free(&set->timed, free);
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

char *result_name(const result_set *set, const result *result) {
    char *name = text_new("%s", json_text(result->record, "id"));
    if (set->machine_count > 1)
        text_append(&name, "/machine=%zu-%s", result->machine + 1,
                    json_text(json_get(result->run, "machine"), "host"));
    if (set->mixes_devices && json_get(result->record, "device"))
        text_append(&name, "/on=%s", json_text(result->record, "device"));
    if (result->repeat)
        text_append(&name, "/repeat=%u", result->repeat + 1);
    return name;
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

char *result_contest(const result *result) {
    return contest_key(result, result->params, false);
}

static const result *find_timed(const result_set *set, char *key, const char *algorithm) {
    text_append(&key, "/%s", algorithm);
    const size_t *index = lookup_find(&set->timed, key);
    free(key);
    return index ? &set->items[*index] : NULL;
}

const result *result_with(const result_set *set, const result *like, const char *key,
                          const char *value) {
    if (strcmp(key, "algo") == 0)
        return find_timed(set, result_contest(like), value);
    cJSON *params = json_merged(like->params, NULL);
    json_set_text(params, key, value);
    char *contest = contest_key(like, params, false);
    cJSON_Delete(params);
    return find_timed(set, contest, json_text(like->record, "algo"));
}

const result *result_sequential(const result_set *set, const result *like) {
    return find_timed(set, contest_key(like, like->params, true), json_text(like->record, "algo"));
}
