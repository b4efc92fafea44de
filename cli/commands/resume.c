#include "cli/commands/resume.h"

#include "cli/report/result_set.h"
#include "datasets/support/memory.h"
#include "datasets/text_file.h"

#include <stdlib.h>
#include <unistd.h>

static bool agree(const cJSON *old, const cJSON *new, const char *key, const char *what,
                  pb_error *error) {
    const cJSON *values[] = {json_get(old, key), json_get(new, key)};
    if ((!values[0] && !values[1]) || cJSON_Compare(values[0], values[1], true))
        return true;
    char *texts[] = {cJSON_PrintUnformatted(values[0]), cJSON_PrintUnformatted(values[1])};
    error_set(error, ERROR_INPUT, "it is from another %s: its %s is %.200s, and not %.200s", what,
              key, texts[0] ? texts[0] : "unset", texts[1] ? texts[1] : "unset");
    free(texts[0]);
    free(texts[1]);
    return false;
}

static bool is_same_run(const cJSON *old, const cJSON *new, pb_error *error) {
    const cJSON *machines[] = {json_get(old, "machine"), json_get(new, "machine")};
    const cJSON *settings[] = {json_get(old, "settings"), json_get(new, "settings")};
    bool same = agree(machines[0], machines[1], "host", "machine", error) &&
                agree(machines[0], machines[1], "cpu", "machine", error) &&
                agree(old, new, "seed", "sweep", error);
    static const char *const keys[] = {"shard", "shards",   "isa",       "shape",       "cache",
                                       "reps",  "max_time", "skip_over", "input_digest"};
    for (size_t i = 0; same && i < COUNT_OF(keys); i++)
        same = agree(settings[0], settings[1], keys[i], "sweep", error);
    return same &&
           (json_is(settings[0], "plan", json_text(settings[1], "plan")) ||
            FAIL(error, ERROR_INPUT,
                 "it is from another sweep: its cases or devices are not the ones asked for"));
}

static void drop_finished(plan *plan, cJSON *cases) {
    lookup finished = {0};
    for (cJSON *record = cases->child, *next = NULL; record; record = next) {
        next = record->next;
        if (json_is(record, "status", "planned"))
            cJSON_Delete(cJSON_DetachItemViaPointer(cases, record));
        else
            *lookup_slot(&finished, json_text(record, "id")) = record;
    }
    bool *wanted = array_new(plan->count, sizeof *wanted);
    for (size_t i = 0; i < plan->count; i++)
        wanted[i] = !lookup_find(&finished, plan->cases[i].id);
    plan_filter(plan, wanted);
    free(wanted);
    lookup_free(&finished, NULL);
}

bool resume_document(cJSON **document, plan *plan, const char *path, pb_error *error) {
    if (access(path, F_OK) != 0)
        return true;
    result_set valid = {0};
    char *text = results_read(&valid, path, error) ? text_file_read(path, 1024 * MIB, error) : NULL;
    cJSON *old = cJSON_Parse(text);
    results_free(&valid);
    free(text);
    cJSON *fresh_runs = json_get(*document, "runs");
    const cJSON *run = old ? json_get(old, "runs")->child : NULL;
    bool ok = old && (run || FAIL(error, ERROR_INPUT, "it holds no run"));
    for (; ok && run; run = run->next)
        ok = is_same_run(run, fresh_runs->child, error);
    if (!ok) {
        if (old)
            error_prefix(error, "%s", path);
        cJSON_Delete(old);
        return FAIL_WITHIN(error, "--resume");
    }
    drop_finished(plan, json_get(old, "cases"));
    if (plan->count > 0) {
        if (!cJSON_Compare(json_get(json_get(old, "runs")->child, "build"),
                           json_get(fresh_runs->child, "build"), true))
            fprintf(stderr, "pbench: %s was begun by another build; each case records its own\n",
                    path);
        cJSON_AddItemToArray(json_get(old, "runs"), cJSON_DetachItemFromArray(fresh_runs, 0));
        json_set(old, "complete", cJSON_CreateFalse());
    }
    cJSON_Delete(*document);
    *document = old;
    return true;
}
