#include "cli/commands/command.h"

#include "cli/report/record.h"
#include "cli/report/table.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* Whether `json`, under `scope`, is met for the first time. `*number` is kept with it. */
static bool is_fresh(lookup *seen, size_t scope, const cJSON *json, size_t *number) {
    char *text = cJSON_PrintUnformatted(json);
    text_append(&text, "/%zu", scope);
    size_t **slot = (size_t **)lookup_slot(seen, text);
    free(text);
    const bool fresh = !*slot;
    if (fresh) {
        *slot = array_new(1, sizeof *number);
        **slot = *number;
    }
    *number = **slot;
    return fresh;
}

/* A case that is in several of the files, as after an earlier merge, is kept once. */
static void add_document(cJSON *merged, size_t *run_count, lookup *seen, const cJSON *document) {
    size_t *numbers =
        array_new((size_t)cJSON_GetArraySize(json_get(document, "runs")), sizeof *numbers);
    size_t *number = numbers;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(document, "runs")) {
        *number = *run_count;
        if (is_fresh(seen, SIZE_MAX, entry, number++)) {
            cJSON_AddItemToArray(json_get(merged, "runs"), cJSON_Duplicate(entry, true));
            ++*run_count;
        }
    }
    cJSON_ArrayForEach (entry, json_get(document, "cases")) {
        cJSON *copy = cJSON_Duplicate(entry, true);
        json_set_integer(copy, "run", numbers[json_integer(entry, "run")]);
        if (is_fresh(seen, 0, copy, &(size_t){0}))
            cJSON_AddItemToArray(json_get(merged, "cases"), copy);
        else
            cJSON_Delete(copy);
    }
    free(numbers);
}

static void **shard_slot(lookup *shards, const cJSON *settings, uint64_t shard) {
    char *key = text_new("%s/%" PRIu64 "/%" PRIu64, json_text(settings, "sweep"),
                         json_integer(settings, "shards"), shard);
    void **slot = lookup_slot(shards, key);
    free(key);
    return slot;
}

static bool has_every_shard(const cJSON *runs) {
    lookup shards = {0};
    bool all = true;
    const cJSON *run = NULL;
    cJSON_ArrayForEach (run, runs)
        *shard_slot(&shards, json_get(run, "settings"),
                    json_integer(json_get(run, "settings"), "shard")) = &shards;
    cJSON_ArrayForEach (run, runs) {
        const cJSON *settings = json_get(run, "settings");
        const uint64_t count = json_integer(settings, "shards");
        void **checked = shard_slot(&shards, settings, UINT64_MAX);
        uint64_t shard = 1;
        while (!*checked && shard <= count && *shard_slot(&shards, settings, shard))
            shard++;
        if (!*checked && shard <= count) {
            fprintf(stderr,
                    "pbench: shard %" PRIu64 "/%" PRIu64
                    " is missing, so the result is incomplete\n",
                    shard, count);
            all = false;
        }
        *checked = &shards;
    }
    lookup_free(&shards, NULL);
    return all;
}

static cJSON *merge_documents(const cJSON *documents, char *const *paths) {
    cJSON *merged = record_empty_document();
    lookup seen = {0};
    size_t run_count = 0;
    bool complete = true;
    for (const cJSON *document = documents->child; document; document = document->next, paths++) {
        add_document(merged, &run_count, &seen, document);
        /* An earlier merge that only lacked shards is judged again below. */
        if (cJSON_IsTrue(json_get(document, "complete")) ||
            cJSON_IsTrue(json_get(document, "lacks_only_shards")))
            continue;
        fprintf(stderr, "pbench: %s is incomplete; `run --resume` finishes it\n", *paths);
        complete = false;
    }
    lookup_free(&seen, free);
    const bool whole = has_every_shard(json_get(merged, "runs"));
    json_set(merged, "complete", cJSON_CreateBool(complete && whole));
    if (complete && !whole)
        cJSON_AddTrueToObject(merged, "lacks_only_shards");
    return merged;
}

static bool merge(const arguments *arguments, pb_error *error) {
    const char *path = argument(arguments, "output");
    if (!path)
        return FAIL(error, ERROR_INPUT,
                    "-o is missing: name the merged file, or - for standard output");
    result_set parts = {0};
    output output = {0};
    bool ok = output_open(&output, path, error) && read_result_files(&parts, arguments, error);
    if (ok) {
        cJSON *merged = merge_documents(parts.documents, arguments->files);
        ok = record_write(&output, merged, error);
        if (ok && output.stream != stdout)
            table_print_document(merged, families, stdout);
        cJSON_Delete(merged);
    }
    results_free(&parts);
    output_close(&output);
    return ok;
}

const command merge_command = {
    .name = "merge",
    .summary = "join shards or machines into one result file, and print its table",
    .usage = "FILE… -o FILE",
    .examples = "  pbench merge shard-*.json -o sweep.json\n",
    .options = (const command_option[]){{"output", "FILE",
                                         .help = "the merged file, which may be one of the inputs",
                                         .letter = 'o'},
                                        {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = merge,
};
