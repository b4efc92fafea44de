#include "cli/report/group.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

axis_set option_axes(const family *family) {
    axis_set axes = 0;
    for (size_t a = 0; a < family->axis_count; a++)
        axes |= (axis_set)(family->axes[a].flags != 0) << a;
    return axes;
}

axis_set point_axes(const family *family) {
    axis_set axes = 0;
    for (size_t a = 0; a < family->axis_count; a++)
        axes |= (axis_set)!family->axes[a].replaces << a;
    return axes & ~option_axes(family);
}

axis_set axis_named(const family *family, const char *key) {
    for (size_t a = 0; key && a < family->axis_count; a++) {
        if (strcmp(family->axes[a].key, key) == 0)
            return (axis_set)1 << a;
    }
    return 0;
}

const char *result_axis(const result *item, const axis *axis, bool for_reading) {
    char *label = axis_label(axis, &item->params, for_reading);
    const char *pooled = intern(label);
    free(label);
    return pooled;
}

axis_set varying_axes(const family *family, axis_set axes, result_list results) {
    axis_set varying = 0;
    for (size_t a = 0; a < family->axis_count; a++) {
        const char *first = "";
        for (size_t i = 0; i < results.count && (axes & ~varying) >> a & 1; i++) {
            const char *label = result_axis(results.items[i], &family->axes[a], false);
            label = *label || !family->axes[a].implied ? label : family->axes[a].implied;
            first = *first ? first : label;
            varying |= (axis_set)(*label && label != first) << a;
        }
    }
    return varying;
}

const char *describe_axes(const family *family, axis_set axes, const result *item) {
    const char *text = "";
    for (size_t a = 0; a < family->axis_count; a++) {
        const char *label = axes >> a & 1 ? result_axis(item, &family->axes[a], true) : "";
        if (*label)
            text = joined(text, ", ", joined(family->axes[a].key, " ", label));
    }
    return text;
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

static int compare_by_param(const void *left, const void *right, void *key) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const double x = fmax(params_number(&a->params, key), 0);
    const double y = fmax(params_number(&b->params, key), 0);
    return x != y ? (x > y) - (x < y) : (a->position > b->position) - (a->position < b->position);
}

result_list results_sorted(result_list results, const char *key) {
    const result_list sorted = results_select(results, NULL, NULL);
    if (sorted.count)
        qsort_r(sorted.items, sorted.count, sizeof(result *), compare_by_param, (void *)key);
    return sorted;
}

const result *results_fastest(result_list results) {
    const result *fastest = results.items[0];
    FOR_EACH_RESULT (item, results)
        fastest = item->throughput > fastest->throughput ? item : fastest;
    return fastest;
}

static void mix(uint64_t *hash, uint64_t value) {
    *hash = random_mix(*hash + random_mix(value) + 1);
}

/* Among a million groups, two hashes of 64 bits are equal once in 40 million times. */
static uint64_t group_hash(grouping rule, const result *item) {
    const struct {
        uint32_t by;
        const char *text;
        uint64_t number;
    } parts[] = {
        {BY_FAMILY, item->family, 0},
        {BY_MACHINE, item->run->machine.host, 0},
        {BY_MACHINE, item->run->machine.cpu, 0},
        {BY_BACKEND | BY_PLACE, item->backend, 0},
        {BY_PLACE, "", item->threads},
        {BY_PLACE, item->device, item->device_times.index},
        {BY_ALGO, item->algo, 0},
        {BY_REPEAT, "", item->repeat},
        {BY_INPUT, params_text(&item->params, "input"), 0},
        {BY_CACHE, params_text(&item->params, "cache"), 0},
        {BY_ID, item->id, 0},
        {BY_PROCESSOR, result_processor(item), 0},
    };
    uint64_t hash = rule.by & BY_PARAMS ? params_hash(&item->params) : 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (rule.by & parts[i].by)
            mix(&hash, random_mix(text_hash(parts[i].text)) + parts[i].number);
    }
    for (size_t a = 0; rule.axes && a < rule.family->axis_count; a++) {
        if (rule.axes >> a & 1)
            mix(&hash, text_hash(result_axis(item, &rule.family->axes[a], false)));
    }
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

result_view view_new(const result_set *set, result_list selected) {
    const result_list timed = results_select(selected, NULL, result_ok);
    return (result_view){set, timed, results_group(timed, (grouping){.by = BY_RIVALS | BY_ALGO})};
}

static const result *view_find(const result_view *view, const result *like) {
    const result_list found = group_of(&view->cases, like);
    const result *last = found.count ? found.items[found.count - 1] : NULL;
    return last && last->position != like->position ? last : NULL;
}

const result *view_with(const result_view *view, const result *like, const char *key,
                        const char *value) {
    result wanted = *like;
    wanted.params = params_copy(&like->params);
    if (strcmp(key, "algo") == 0)
        wanted.algo = value;
    else
        params_set_text(&wanted.params, key, value);
    const result *found = view_find(view, &wanted);
    params_free(&wanted.params);
    return found;
}

const result *view_sequential(const result_view *view, const result *like) {
    result wanted = *like;
    wanted.backend = backend_names[PBENCH_SEQ];
    wanted.threads = 1;
    wanted.device = "";
    wanted.device_times.index = 0;
    return view_find(view, &wanted);
}
