#include "cli/analysis/variation.h"

size_t count_groups(result_list results, text_list keys, const char *except) {
    const text_list kept = keys_join(keys, NO_KEYS, except);
    return results_group(results, (grouping){BY_MACHINE, kept}).count;
}

/* A sweep of counts over several types has many sizes, but few counts. */
text_list swept_keys(result_list results, const char *x) {
    const axis_list axes = result_axes(results.items[0]);
    const text_list all = point_keys(results.items[0]);
    const char *size = all.items[0];
    const text_list rest = varying_keys(results, keys_join(KEYS("input"), all, size));
    FOR_EACH_REF (axis, axes) {
        const char *key = axis->key;
        if (!IS_ONE_OF(axis->replaces, axes.items->option))
            continue;
        if (IS_ONE_OF(x, key, axes.items->key))
            return keys_join(varying_keys(results, KEYS(x)), rest, NULL);
        if (count_groups(results, KEYS(key), NULL) < count_groups(results, KEYS(size), NULL) &&
            count_groups(results, keys_join(rest, KEYS(key), NULL), NULL) ==
                count_groups(results, keys_join(rest, KEYS(size), NULL), NULL))
            size = key;
    }
    return keys_join(varying_keys(results, KEYS(size)), rest, NULL);
}

bool is_run_key(const result *item, const char *key) {
    return key && !IS_ONE_OF(key, "algo", "backend", "threads", "family") &&
           !keys_have(point_keys(item), key) && !result_axis(item, key) &&
           !params_find(&item->params, key);
}

/* Whether each value of `key` has one value of `other`, within each group of `by`. */
static bool follows(result_list results, const char *other, const char *key, uint32_t by) {
    return results_group(results, (grouping){by, KEYS(key, other)}).count ==
           results_group(results, (grouping){by, KEYS(key)}).count;
}

static bool varies_within(result_list results, const char *key, uint32_t by) {
    return results_group(results, (grouping){by, KEYS(key)}).count > results_by(results, by).count;
}

static text_list run_keys(result_list results) {
    const text_list keys = keys_join(keys_join(KEYS("machine"), label_keys(results), NULL),
                                     KEYS(PROFILE_KEY, "repeat"), NULL);
    return WHERE(key, keys, is_run_key(results.items[0], key));
}

static text_list followers_of_run_key(result_list results, const char *key) {
    const text_list varying = varying_keys(results, keys_join(run_keys(results), NO_KEYS, key));
    text_list found = WHERE(other, varying, follows(results, other, key, 0));
    if (!IS_ONE_OF(key, "machine") && !keys_have(found, "machine"))
        return found;
    FOR_EACH (other, keys_join(KEYS("threads", "device"), NO_KEYS, key)) {
        if (varies_within(results, other, BY_BACKEND) && follows(results, other, key, BY_BACKEND))
            APPEND(found, other);
    }
    return found;
}

/* A file decides its own size and type. Some keys, such as the shards to rebuild, exist for only
 * one value of another. */
static bool point_key_follows(result_list results, const char *other, const char *key) {
    return follows(results, other, key, 0) &&
           (IS_ONE_OF(key, "input") || !key_varies(results_having(results, other), other));
}

text_list followers_of(result_list results, const char *key) {
    if (!key || !results.count)
        return NO_KEYS;
    if (is_run_key(results.items[0], key))
        return followers_of_run_key(results, key);
    const text_list swept = keys_join(swept_keys(results, key), NO_KEYS, key);
    return WHERE(other, swept, point_key_follows(results, other, key));
}

text_list keys_besides(result_list results, const char *key, const char *x) {
    const result *first = results.items[0];
    const axis *own = key ? result_axis(first, key) : NULL;
    const bool is_size = own && (own->replaces || own == result_axes(first).items);
    text_list keys = keys_join(varying_keys(results, run_keys(results)),
                               swept_keys(results, is_size || !x ? key : x), NULL);
    keys = keys_join(
        keys, varying_keys(results, keys_join(KEYS("algo", "backend"), option_keys(first), NULL)),
        NULL);
    FOR_EACH (part, KEYS("threads", "device")) { /* a back end's name takes these in */
        if (varies_within(results, part, BY_BACKEND) &&
            !IS_ONE_OF("backend", key ? key : "", x ? x : ""))
            APPEND(keys, part);
    }
    const text_list settled = keys_join(
        KEYS(key, x), keys_join(followers_of(results, key), followers_of(results, x), NULL), NULL);
    return WHERE(other, keys, !keys_have(settled, other));
}
