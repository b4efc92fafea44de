/* Narrowing a plan that has been built, and telling plans apart. */
#include "cli/model/plan.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <ctype.h>

void plan_keep_shard(plan *all, uint64_t shard, uint64_t shards) {
    plan kept = {0};
    for (size_t i = 0, point = 0; i < all->count; i++) {
        point += i > 0 && all->items[i].point != all->items[i - 1].point;
        if (point % shards == shard - 1)
            APPEND(kept, all->items[i]);
    }
    *all = kept;
}

uint64_t plan_hash(const plan *plan, bool portable) {
    uint64_t hash = 0;
    FOR_EACH_REF (next, *plan) {
        if (portable && next > plan->items && next->point == next[-1].point)
            continue;
        const char *name = interned("%s/%s", next->id, next->device ? next->device->name : "");
        hash += random_mix((portable ? params_hash(&next->params) : text_hash(name)) +
                           text_hash(next->contender->family->name));
    }
    return hash;
}

static const char *lower_case(const char *text) {
    char *copy = text_new("%s", text);
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return intern_owned(copy);
}

bool plan_keep(plan *all, text_list ids, error_info *error) {
    text_list known = {0};
    lookup spellings = {0};
    FOR_EACH_REF (next, *all) {
        APPEND(known, next->id);
        *lookup_entry(&spellings, lower_case(next->id)) = (void *)next->id;
    }
    APPEND(known, NULL);
    lookup wanted = {0};
    FOR_EACH (id, ids) {
        const char *found = lookup_find(&spellings, lower_case(id));
        if (!found)
            return FAIL(error, ERROR_INPUT,
                        "--case: this sweep has no case '%s'; did you mean '%s'? (--dry-run lists "
                        "them)",
                        id, nearest_name(id, known.items));
        lookup_default(&wanted, found, found);
    }
    *all = WHERE(next, *all, lookup_find(&wanted, next.id));
    return true;
}
