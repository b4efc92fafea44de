#include "cli/report/group.h"

#include "cli/families/registry.h"
#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool keys_have(text_list keys, const char *key) {
    for (size_t i = 0; key && i < keys.count; i++) {
        if (strcmp(keys.items[i], key) == 0)
            return true;
    }
    return false;
}

text_list keys_join(text_list first, text_list second, const char *except) {
    text_list keys = {0};
    for (size_t i = 0; i < first.count + second.count; i++) {
        const char *key = i < first.count ? first.items[i] : second.items[i - first.count];
        if (key && !keys_have(KEYS(key), except) && !keys_have(keys, key))
            APPEND(keys, key);
    }
    return keys;
}

const family *result_family(const result *item) {
    const family *const *next = families;
    while (*next && strcmp((*next)->name, item->family) != 0)
        next++;
    return *next;
}

const axis *result_axis(const result *item, const char *key) {
    const family *family = result_family(item);
    for (size_t a = 0; family && a < family->axis_count; a++) {
        if (strcmp(family->axes[a].key, key) == 0)
            return &family->axes[a];
    }
    return NULL;
}

static text_list axis_keys(const result *item, bool options) {
    const family *family = result_family(item);
    text_list keys = {0};
    for (size_t a = 0; family && a < family->axis_count; a++) {
        if (!family->axes[a].replaces && (family->axes[a].flags != 0) == options)
            APPEND(keys, family->axes[a].key);
    }
    return keys;
}

text_list point_keys(const result *item) {
    return keys_join(axis_keys(item, false), KEYS("input", "cache"), NULL);
}

text_list option_keys(const result *item) {
    return axis_keys(item, true);
}

static const char *pooled(char *text) {
    const char *copy = intern(text);
    free(text);
    return copy;
}

/* A label may stand in for the host or the commit. */
const char *result_value(const result *item, const char *key, bool for_reading) {
    const axis *own = result_axis(item, key);
    if (own)
        return pooled(axis_label(own, &item->params, for_reading));
    const param *value = params_find(&item->params, key);
    if (value)
        return pooled(
            value->type == PARAM_INTEGER
                ? axis_label(&(axis){.key = key, .kind = AXIS_COUNT}, &item->params, false)
                : param_label(value));
    const char *label = params_text(&item->run->labels, key);
    const char *const keys[] = {MEMBER_KEYS};
    const char *const values[] = {item->algo,
                                  for_reading ? result_backend_label(item) : item->backend,
                                  intern(format_quantity(item->threads).text),
                                  item->device,
                                  item->family,
                                  *label ? label : item->run->machine.host,
                                  *label ? label : item->run->build.commit,
                                  intern(format_quantity(item->rerun + 1).text)};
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

const char *describe_keys(const result *item, text_list keys) {
    const char *text = "";
    for (size_t i = 0; i < keys.count; i++) {
        const char *value = result_value(item, keys.items[i], true);
        if (*value)
            text = joined(text, ", ", joined(keys.items[i], " ", value));
    }
    return text;
}

static bool varies(result_list results, const char *key) {
    const char *first = NULL;
    FOR_EACH_RESULT (item, results) {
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
    text_list varying = {0};
    for (size_t i = 0; i < keys.count; i++) {
        if (varies(results, keys.items[i]))
            APPEND(varying, keys.items[i]);
    }
    return varying;
}

/* More are left out, which keeps the work on a foreign file linear. */
enum { MAX_LABEL_KEYS = 64 };

text_list label_keys(result_list results) {
    text_list keys = {0};
    FOR_EACH_RESULT (item, results) {
        const params *labels = &item->run->labels;
        for (size_t i = 0; i < labels->count && keys.count < MAX_LABEL_KEYS; i++) {
            if (!keys_have(keys, labels->items[i].key))
                APPEND(keys, labels->items[i].key);
        }
    }
    return keys;
}

result_list results_select(result_list from, const family *family, bool (*wanted)(const result *)) {
    result_list selected = {0};
    FOR_EACH_RESULT (item, from) {
        if ((!family || strcmp(item->family, family->name) == 0) && (!wanted || wanted(item)))
            APPEND(selected, item);
    }
    return selected;
}

result_list results_of(result_list from, const char *algo) {
    result_list selected = {0};
    FOR_EACH_RESULT (item, from) {
        if (!algo || strcmp(item->algo, algo) == 0)
            APPEND(selected, item);
    }
    return selected;
}

result_list results_having(result_list from, const char *key) {
    result_list selected = {0};
    FOR_EACH_RESULT (item, from) {
        if (*result_shown(item, key))
            APPEND(selected, item);
    }
    return selected;
}

static int compare_by_key(const void *left, const void *right, void *key) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const double x = fmax(result_number(a, key), 0);
    const double y = fmax(result_number(b, key), 0);
    if (x != y)
        return (x > y) - (x < y);
    const int by_date = strcmp(key, "commit") == 0 ? strcmp(a->run->started, b->run->started) : 0;
    return by_date ? by_date : (a->position > b->position) - (a->position < b->position);
}

result_list results_sorted(result_list results, const char *key) {
    const result_list sorted = results_select(results, NULL, NULL);
    if (sorted.count)
        qsort_r(sorted.items, sorted.count, sizeof(result *), compare_by_key, (void *)key);
    return sorted;
}

const result *results_fastest(result_list results) {
    const result *fastest = results.items[0];
    FOR_EACH_RESULT (item, results)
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
        {BY_PLACE, item->device, item->device_times.index},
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
    const family *family = rule.by & (BY_POINT | BY_OPTIONS) ? result_family(item) : NULL;
    for (size_t a = 0; family && a < family->axis_count; a++) {
        if (!family->axes[a].replaces && rule.by & (family->axes[a].flags ? BY_OPTIONS : BY_POINT))
            mix(&hash, result_value(item, family->axes[a].key, false), 0);
    }
    for (size_t i = 0; i < rule.keys.count; i++)
        mix(&hash, result_value(item, rule.keys.items[i], false), 0);
    return hash;
}

bool same_group(grouping rule, const result *a, const result *b) {
    return group_hash(rule, a) == group_hash(rule, b);
}

static short_text group_key(grouping rule, const result *item) {
    short_text key;
    snprintf(key.text, sizeof key.text, "%" PRIx64, group_hash(rule, item));
    return key;
}

group_list results_group(result_list results, grouping rule) {
    rule.keys = keys_join(rule.keys, NO_KEYS, NULL); /* so that it outlives KEYS() */
    group_list groups = {pool_new(results.count, sizeof(result_list)), .rule = rule};
    FOR_EACH_RESULT (item, results) {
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
