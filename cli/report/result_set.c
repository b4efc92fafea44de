#include "cli/report/result_set.h"

#include "cli/report/document.h"
#include "cli/report/result_json.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

void result_list_add(result_list *list, const result *item) {
    list->items = array_grow(list->items, list->count, sizeof(result *));
    list->items[list->count++] = item;
}

static const run_info *keep_run(result_set *set, run_info run) {
    run_info *kept = array_new(1, sizeof run);
    void **first = lookup_entry(&set->machines, joined(run.machine.host, "\n", run.machine.cpu));
    *kept = run;
    kept->number = set->run_count;
    kept->machine_number = *first ? ((run_info *)*first)->machine_number : set->machines.count - 1;
    *first = *first ? *first : kept;
    set->runs = array_grow(set->runs, set->run_count, sizeof(run_info *));
    return set->runs[set->run_count++] = kept;
}

const run_info *results_add_run(result_set *set, run_info run) {
    fields_intern(run_fields, &run);
    cJSON *object = fields_write(run_fields, &run, cJSON_CreateObject());
    run.origin = "";
    run.json = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    return keep_run(set, run);
}

static void enlist(result_set *set, result *item) {
    char *key = text_new("%zu\n%s", item->run->machine_number, item->id);
    const bool is_new_id = lookup_is_new(&set->repeats, key);
    text_append(&key, "\n%s", item->device);
    const result **last = (const result **)lookup_entry(&set->repeats, key);
    free(key);
    set->mixes_devices |= !is_new_id && !*last;
    item->repeat = *last ? (*last)->repeat + 1 : 0;
    item->position = set->all.count;
    *last = item;
    result_list_add(&set->all, item);
}

static result *keep_result(result_set *set, const run_info *run, result item) {
    result *kept = array_new(1, sizeof item);
    *kept = item;
    kept->run = run;
    kept->run_number = run->number;
    enlist(set, kept);
    return kept;
}

const result *results_add(result_set *set, const run_info *run, result item) {
    result_intern(&item);
    result *kept = keep_result(set, run, item);
    kept->json = result_print(kept);
    return kept;
}

void results_keep(result_set *set, bool (*wanted)(const result *item)) {
    const result_list old = set->all;
    set->all = (result_list){0};
    set->mixes_devices = false;
    lookup_free(&set->repeats, NULL);
    FOR_EACH_RESULT (item, old) {
        if (wanted && wanted(item)) {
            enlist(set, (result *)item);
        } else {
            result_free((result *)item);
            free((result *)item);
        }
    }
    free(old.items);
}

static void free_run(run_info *run) {
    fields_free(run_fields, run);
    free(run->json);
}

void results_free(result_set *set) {
    results_keep(set, NULL);
    for (size_t i = 0; i < set->run_count; i++) {
        free_run((run_info *)set->runs[i]);
        free((run_info *)set->runs[i]);
    }
    free(set->runs);
    params_free(&set->unknown);
    lookup_free(&set->machines, NULL);
    lookup_free(&set->merged, NULL);
    *set = (result_set){0};
}

const char *result_name(const result_set *set, const result *item) {
    const char *name = item->id;
    if (results_span_machines(set))
        name = interned("%s/machine=%zu-%s", name, item->run->machine_number + 1,
                        item->run->machine.host);
    if (set->mixes_devices)
        name = joined(name, "/on=", item->device);
    return item->repeat ? interned("%s/repeat=%u", name, item->repeat + 1) : name;
}

/* ---- Files ---- */

typedef struct {
    result_set *set;
    const char *origin;
    bool merging;
    const run_info **runs; /* by their numbers in the file */
    size_t run_count;
} reader;

static bool read_run(reader *reader, const cJSON *object, pb_error *error) {
    run_info run = {.origin = reader->origin, .json = cJSON_PrintUnformatted(object)};
    const bool ok = fields_read(run_fields, object, &run, error);
    const run_info *kept = lookup_find(&reader->set->merged, run.json);
    if (ok && !kept)
        kept = keep_run(reader->set, run);
    else
        free_run(&run);
    if (ok && reader->merging)
        *lookup_entry(&reader->set->merged, kept->json) = (void *)kept;
    reader->runs = array_grow(reader->runs, reader->run_count, sizeof(run_info *));
    reader->runs[reader->run_count++] = kept;
    return ok;
}

static bool read_case(reader *reader, cJSON *object, pb_error *error) {
    result item;
    const bool ok = result_from_json(object, &item, error) &&
                    (item.run_number < reader->run_count ||
                     FAIL(error, ERROR_INPUT, "\"run\" names a run that the file does not have"));
    if (ok && reader->merging) {
        json_set_integer(object, "run", reader->runs[item.run_number]->number);
        item.json = cJSON_PrintUnformatted(object);
    }
    if (ok && (!reader->merging || lookup_is_new(&reader->set->merged, item.json)))
        keep_result(reader->set, reader->runs[item.run_number], item);
    else
        result_free(&item);
    return ok;
}

static bool read_head(result_set *set, const cJSON *document, pb_error *error) {
    static const field head_fields[] = {
        {.key = "complete", offsetof(result_set, complete), FIELD_FLAG, FIELD_REQUIRED},
        {.key = "lacks_only_shards", offsetof(result_set, lacks_only_shards), FIELD_FLAG},
        {0}};
    result_set head = {0};
    if (!fields_read(head_fields, document, &head, error))
        return false;
    set->complete = (set->file_count++ == 0 || set->complete) && head.complete;
    set->unfinished_files += !head.complete && !head.lacks_only_shards;
    for (const cJSON *own = document->child; own; own = own->next) {
        const bool known = fields_include(head_fields, own->string) ||
                           strstr(" format version runs cases ", interned(" %s ", own->string));
        if (!known && !params_find(&set->unknown, own->string)) {
            char *json = cJSON_PrintUnformatted(own);
            params_set(&set->unknown, (param){own->string, PARAM_FOREIGN, .text = json});
            free(json);
        }
    }
    return true;
}

static bool read_document(cJSON *document, void *context, pb_error *error) {
    reader *reader = context;
    const cJSON *runs = json_get(document, "runs");
    const cJSON *cases = json_get(document, "cases");
    bool ok = read_head(reader->set, document, error) &&
              ((cJSON_IsArray(runs) && cJSON_IsArray(cases)) ||
               FAIL(error, ERROR_INPUT, "\"%s\" must be an array",
                    cJSON_IsArray(runs) ? "cases" : "runs"));
    for (const cJSON *run = ok ? runs->child : NULL; ok && run; run = run->next)
        ok = read_run(reader, run, error) || FAIL_WITHIN(error, "runs[%zu]", reader->run_count - 1);
    size_t index = 0;
    for (cJSON *item = ok ? cases->child : NULL; ok && item; item = item->next, index++)
        ok = read_case(reader, item, error) || FAIL_WITHIN(error, "cases[%zu]", index);
    free(reader->runs);
    return ok;
}

static const document_kind result_file = {"pbench-results", 1, "pbench result file", read_document};

bool results_read(result_set *set, const char *path, pb_error *error) {
    return document_read(&result_file, path, &(reader){set, .origin = intern(path)}, error);
}

bool results_merge(result_set *set, const char *path, pb_error *error) {
    return document_read(&result_file, path, &(reader){set, intern(path), .merging = true}, error);
}

bool results_parse(result_set *set, const char *text, pb_error *error) {
    return document_parse(&result_file, text, &(reader){set, .origin = ""}, error);
}

static void print_file(FILE *stream, const void *context) {
    const result_set *set = context;
    fprintf(stream, "{\n\"format\": \"%s\",\n\"version\": %u,\n\"complete\": %s,\n",
            result_file.format, result_file.version, set->complete ? "true" : "false");
    if (set->lacks_only_shards && !set->complete)
        fputs("\"lacks_only_shards\": true,\n", stream);
    for (size_t i = 0; i < set->unknown.count; i++) {
        char *key = cJSON_PrintUnformatted(
            &(cJSON){.type = cJSON_String, .valuestring = (char *)set->unknown.items[i].key});
        fprintf(stream, "%s: %s,\n", key, set->unknown.items[i].text);
        free(key);
    }
    fputs("\"runs\": [", stream);
    for (size_t i = 0; i < set->run_count; i++)
        fprintf(stream, "%s\n%s", i ? "," : "", set->runs[i]->json);
    fputs("\n],\n\"cases\": [", stream);
    for (size_t i = 0; i < set->all.count; i++)
        fprintf(stream, "%s\n%s", i ? "," : "", set->all.items[i]->json);
    fputs("\n]\n}\n", stream);
}

bool results_write(const result_set *set, const output *output, pb_error *error) {
    char *text = text_printed(print_file, set);
    const bool ok = output_write(output, text, error);
    free(text);
    return ok;
}
