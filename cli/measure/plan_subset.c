/* Narrowing a plan that has been built. */
#include "cli/measure/plan.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>

void planned_case_free(planned_case *planned) {
    free(planned->id);
    free(planned->series);
    cJSON_Delete(planned->params);
}

void plan_filter(plan *plan, const bool *wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->count; i++) {
        if (wanted[i])
            plan->cases[kept++] = plan->cases[i];
        else
            planned_case_free(&plan->cases[i]);
    }
    plan->count = kept;
}

void plan_keep_shard(plan *plan, uint64_t shard, uint64_t shards) {
    bool *wanted = array_new(plan->count, sizeof *wanted);
    for (size_t i = 0, point = 0; i < plan->count; i++) {
        point += i > 0 && plan->cases[i].point != plan->cases[i - 1].point;
        wanted[i] = point % shards == shard - 1;
    }
    plan_filter(plan, wanted);
    free(wanted);
}

uint64_t plan_digest(const plan *plan, bool portable) {
    uint64_t digest = 0;
    for (size_t i = 0; i < plan->count; i++) {
        const planned_case *next = &plan->cases[i];
        if (portable && i > 0 && next->point == next[-1].point)
            continue;
        char *text = portable ? cJSON_PrintUnformatted(next->params)
                              : text_new("%s/%s", next->id, next->device ? next->device->name : "");
        digest += random_mix(text_hash(text) + text_hash(next->contender->family->name));
        free(text);
    }
    return digest;
}

static bool unknown_case(const plan *plan, const char *id, pb_error *error) {
    const char **ids = array_new(plan->count + 1, sizeof *ids);
    for (size_t i = 0; i < plan->count; i++)
        ids[i] = plan->cases[i].id;
    error_set(error, ERROR_INPUT,
              "--case: this sweep has no case '%s'; did you mean '%s'? (--dry-run lists them)", id,
              nearest_name(id, ids));
    free(ids);
    return false;
}

bool plan_keep(plan *plan, const char *const *ids, size_t id_count, pb_error *error) {
    bool *wanted = array_new(plan->count, sizeof *wanted);
    bool ok = true;
    for (size_t n = 0; ok && n < id_count; n++) {
        size_t i = 0;
        while (i < plan->count && strcasecmp(plan->cases[i].id, ids[n]) != 0)
            i++;
        if (i < plan->count)
            wanted[i] = true;
        else
            ok = unknown_case(plan, ids[n], error);
    }
    plan_filter(plan, wanted);
    free(wanted);
    return ok;
}

void plan_free(plan *plan) {
    for (size_t i = 0; i < plan->count; i++)
        planned_case_free(&plan->cases[i]);
    free(plan->cases);
}
