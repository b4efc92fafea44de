/* Narrowing a plan that has been built, and telling plans apart. */
#include "cli/measure/plan.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <stdlib.h>

void plan_filter(plan *plan, bool *wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < plan->count; i++) {
        if (wanted[i])
            plan->cases[kept++] = plan->cases[i];
        else
            params_free(&plan->cases[i].params);
    }
    plan->count = kept;
    free(wanted);
}

void plan_keep_shard(plan *plan, uint64_t shard, uint64_t shards) {
    bool *wanted = array_new(plan->count, sizeof *wanted);
    for (size_t i = 0, point = 0; i < plan->count; i++) {
        point += i > 0 && plan->cases[i].point != plan->cases[i - 1].point;
        wanted[i] = point % shards == shard - 1;
    }
    plan_filter(plan, wanted);
}

uint64_t plan_hash(const plan *plan, bool portable) {
    uint64_t hash = 0;
    for (const planned_case *next = plan->cases; next < plan->cases + plan->count; next++) {
        if (portable && next > plan->cases && next->point == next[-1].point)
            continue;
        char *name = text_new("%s/%s", next->id, next->device ? next->device->name : "");
        hash += random_mix((portable ? params_hash(&next->params) : text_hash(name)) +
                           text_hash(next->contender->family->name));
        free(name);
    }
    return hash;
}

static void **entry_in_any_case(lookup *map, const char *id) {
    char *key = text_new("%s", id);
    for (char *letter = key; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    void **entry = lookup_entry(map, key);
    free(key);
    return entry;
}

bool plan_keep(plan *plan, const char *const *ids, size_t id_count, pb_error *error) {
    bool *wanted = array_new(plan->count, sizeof *wanted);
    const char **known = array_new(plan->count + 1, sizeof *known);
    lookup flags = {0};
    for (size_t i = 0; i < plan->count; i++) {
        known[i] = plan->cases[i].id;
        *entry_in_any_case(&flags, known[i]) = &wanted[i];
    }
    bool ok = true;
    for (size_t n = 0; ok && n < id_count; n++) {
        bool *flag = *entry_in_any_case(&flags, ids[n]);
        if (flag)
            *flag = true;
        else
            ok = FAIL(error, ERROR_INPUT,
                      "--case: this sweep has no case '%s'; did you mean '%s'? (--dry-run lists "
                      "them)",
                      ids[n], nearest_name(ids[n], known));
    }
    lookup_free(&flags, NULL);
    free(known);
    plan_filter(plan, wanted);
    return ok;
}
