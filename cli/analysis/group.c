#include "cli/analysis/group.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

result_list results_select(result_list from, bool (*wanted)(const result *)) {
    return WHERE(item, from, !wanted || wanted(item));
}

result_list results_of(result_list from, const char *algo) {
    return WHERE(item, from, !algo || strcmp(item->algo, algo) == 0);
}

result_list results_having(result_list from, const char *key) {
    return WHERE(item, from, *result_shown(item, key));
}

bool results_mix_profiles(result_list results) {
    FOR_EACH (item, results) {
        if (item->run->profile_hash != results.items[0]->run->profile_hash)
            return true;
    }
    return false;
}

static double rank_of(const result *item, const char *key) {
    if (strcmp(key, "commit") == 0)
        return item->run->start;
    return fmax(result_number(item, key), strcmp(key, PROFILE_KEY) == 0 && item->run->is_tuned);
}

static int compare_by_key(const void *left, const void *right, void *key) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const double x = rank_of(a, key);
    const double y = rank_of(b, key);
    return x != y ? (x > y) - (x < y) : (a->position > b->position) - (a->position < b->position);
}

result_list results_sorted(result_list results, const char *key) {
    const result_list sorted = COPY_OF(results);
    if (sorted.count)
        qsort_r(sorted.items, sorted.count, sizeof(result *), compare_by_key, (void *)key);
    return sorted;
}

const result *results_fastest(result_list results) {
    const result *fastest = results.items[0];
    FOR_EACH (item, results)
        fastest = item->time.median < fastest->time.median ? item : fastest;
    return fastest;
}

static void mix(uint64_t *hash, const char *text, uint64_t number) {
    *hash = random_mix(*hash + random_mix(random_mix(text_hash(text)) + number) + 1);
}

/* Among a million groups, two hashes of 64 bits are equal once in 40 million times. */
static uint64_t group_hash(grouping rule, const result *item) {
    uint64_t hash = rule.by & BY_PARAMS ? params_hash(&item->params) : 0;
#define MIX_IF(wanted, text, number) (rule.by & (wanted) ? mix(&hash, text, number) : (void)0)
    MIX_IF(BY_FAMILY | BY_POINT, item->family, 0);
    MIX_IF(BY_MACHINE, "", item->run->computer->number);
    MIX_IF(BY_BACKEND | BY_PLACE, item->backend, 0);
    MIX_IF(BY_PLACE, "", item->threads);
    MIX_IF(BY_PLACE, item->device.name, item->device.index);
    MIX_IF(BY_DEVICE_TYPE, item->device.type, 0);
    MIX_IF(BY_ALGO, item->algo, 0);
    MIX_IF(BY_REPEAT_NUMBER, "", item->repeat);
    MIX_IF(BY_PROFILE | BY_RERUN, "", item->run->profile_hash);
    MIX_IF(BY_ID, item->id, 0);
    MIX_IF(BY_PROCESSOR, result_processor_name(item), 0);
    MIX_IF(BY_POINT, params_text(&item->params, "input"), 0);
    MIX_IF(BY_POINT, params_text(&item->params, "cache"), 0);
    MIX_IF(BY_RERUN, "", item->run->labels_hash + item->rerun);
    FOR_EACH_REF (axis, rule.by & (BY_POINT | BY_OPTIONS) ? result_axes(item) : (axis_list){0}) {
        if (!axis->replaces && rule.by & (axis->flags ? BY_OPTIONS : BY_POINT))
            mix(&hash, axis_label(axis, &item->params, false), 0);
    }
    FOR_EACH (key, rule.keys)
        mix(&hash, result_value(item, key, false), 0);
    return hash;
}

bool same_group(grouping rule, const result *a, const result *b) {
    return group_hash(rule, a) == group_hash(rule, b);
}

typedef struct {
    char text[sizeof "0123456789abcdef"];
} hash_text;

static hash_text group_key(grouping rule, const result *item) {
    hash_text key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, group_hash(rule, item));
    return key;
}

group_list results_group(result_list results, grouping rule) {
    rule.keys = keys_join(rule.keys, NO_KEYS, NULL); /* so that it outlives KEYS() */
    group_list groups = {pool_new(results.count, sizeof(result_list)), .rule = rule};
    FOR_EACH (item, results) {
        void **group = lookup_entry(&groups.by_key, group_key(rule, item).text);
        *group = *group ? *group : &groups.items[groups.count++];
        APPEND(*(result_list *)*group, item);
    }
    return groups;
}

size_t group_number(const group_list *groups, const result *like) {
    const result_list *group = lookup_find(&groups->by_key, group_key(groups->rule, like).text);
    return group ? (size_t)(group - groups->items) : groups->count;
}

result_list group_of(const group_list *groups, const result *like) {
    const size_t number = group_number(groups, like);
    return number < groups->count ? groups->items[number] : (result_list){0};
}
