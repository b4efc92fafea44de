#include "cli/analysis/group.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const family *result_family(const result *item) {
    return family_named(item->family);
}

axis_list result_axes(const result *item) {
    const family *family = result_family(item);
    return family ? family->axes : (axis_list){0};
}

const axis *result_axis(const result *item, const char *key) {
    FOR_EACH_REF (axis, result_axes(item)) {
        if (strcmp(axis->key, key) == 0)
            return axis;
    }
    return NULL;
}

static text_list axis_keys(const result *item, bool options) {
    text_list keys = {0};
    FOR_EACH_REF (axis, result_axes(item)) {
        if (!axis->replaces && (axis->flags != 0) == options)
            APPEND(keys, axis->key);
    }
    return keys;
}

text_list point_keys(const result *item) {
    return keys_join(axis_keys(item, false), KEYS("input", "cache"), NULL);
}

text_list option_keys(const result *item) {
    return axis_keys(item, true);
}

/* A label may stand in for the host or the commit. */
const char *result_value(const result *item, const char *key, bool for_reading) {
    const axis *own = result_axis(item, key);
    if (own)
        return axis_label(own, &item->params, for_reading);
    const param *value = params_find(&item->params, key);
    if (value)
        return intern(value->type == PARAM_INTEGER ? format_quantity(value->integer)
                                                   : param_label(value));
    const char *label = params_text(&item->run->labels, key);
    const char *const keys[] = {MEMBER_KEYS};
    const char *const values[] = {item->algo,
                                  for_reading ? result_backend_label(item) : item->backend,
                                  format_quantity(item->threads),
                                  item->device.name,
                                  item->family,
                                  *label ? label : item->run->machine.host,
                                  *label ? label : item->run->build.commit,
                                  format_quantity(item->rerun + 1)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i]) == 0)
            return intern(values[i]);
    }
    return intern(label);
}

const char *result_shown(const result *item, const char *key) {
    const char *text = result_value(item, key, true);
    const axis *own = *text ? NULL : result_axis(item, key);
    return own && own->implied ? own->implied : text;
}

double result_number(const result *item, const char *key) {
    const param *value = params_find(&item->params, key);
    if (value && value->type == PARAM_INTEGER)
        return (double)value->integer;
    return strcmp(key, "threads") == 0 ? (double)item->threads : NAN;
}

const char *size_key(const result *item) {
    const axis_list axes = result_axes(item);
    return axes.count ? axes.items->key : "";
}

double result_size(const result *item) {
    return result_number(item, size_key(item));
}

const char *describe_keys(const result *item, text_list keys) {
    const char *text = "";
    FOR_EACH (key, keys) {
        const char *value = result_value(item, key, true);
        if (*value)
            text = joined(text, ", ", joined(key, " ", value));
    }
    return text;
}

bool key_varies(result_list results, const char *key) {
    const char *first = NULL;
    FOR_EACH (item, results) {
        const char *value = result_value(item, key, false);
        const axis *own = *value ? NULL : result_axis(item, key);
        if (own && own->flags)
            continue;
        if (first && value != first)
            return true;
        first = value;
    }
    return false;
}

text_list varying_keys(result_list results, text_list keys) {
    return WHERE(key, keys, key_varies(results, key));
}

enum { MAX_COLLECTED_KEYS = 64 };

void collect_keys(text_list *keys, const params *values) {
    for (size_t i = 0; i < values->count && keys->count < MAX_COLLECTED_KEYS; i++) {
        if (!keys_have(*keys, values->items[i].key))
            APPEND(*keys, values->items[i].key);
    }
}

text_list label_keys(result_list results) {
    text_list keys = {0};
    FOR_EACH (item, results)
        collect_keys(&keys, &item->run->labels);
    return keys;
}

result_list results_select(result_list from, bool (*wanted)(const result *)) {
    return WHERE(item, from, !wanted || wanted(item));
}

result_list results_of(result_list from, const char *algo) {
    return WHERE(item, from, !algo || strcmp(item->algo, algo) == 0);
}

result_list results_having(result_list from, const char *key) {
    return WHERE(item, from, *result_shown(item, key));
}

static int compare_by_key(const void *left, const void *right, void *key) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const bool by_date = strcmp(key, "commit") == 0;
    const double x = by_date ? a->run->start : fmax(result_number(a, key), 0);
    const double y = by_date ? b->run->start : fmax(result_number(b, key), 0);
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
    const struct {
        uint32_t by;
        const char *text;
        uint64_t number;
    } parts[] = {
        {BY_FAMILY | BY_POINT, item->family, 0},
        {BY_MACHINE, item->run->machine.host, 0},
        {BY_MACHINE, item->run->machine.cpu, 0},
        {BY_BACKEND | BY_PLACE, item->backend, 0},
        {BY_PLACE, "", item->threads},
        {BY_PLACE, item->device.name, item->device.index},
        {BY_ALGO, item->algo, 0},
        {BY_REPEAT, "", item->repeat},
        {BY_ID, item->id, 0},
        {BY_PROCESSOR, result_processor(item), 0},
        {BY_POINT, params_text(&item->params, "input"), 0},
        {BY_POINT, params_text(&item->params, "cache"), 0},
        {BY_RERUN, "", params_hash(&item->run->labels) + item->rerun},
    };
    uint64_t hash = rule.by & BY_PARAMS ? params_hash(&item->params) : 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (rule.by & parts[i].by)
            mix(&hash, parts[i].text, parts[i].number);
    }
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
