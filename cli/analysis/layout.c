#include "cli/analysis/layout.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static size_t count_groups(result_list results, text_list keys, const char *except) {
    const text_list kept = keys_join(keys, NO_KEYS, except);
    return results_group(results, (grouping){BY_MACHINE, kept}).count;
}

static bool is_number(result_list results, const char *key) {
    FOR_EACH (item, results) {
        if (!isnan(result_number(item, key)))
            return true;
    }
    return false;
}

bool is_contender_key(const result *item, const char *key) {
    return IS_ONE_OF(key, "algo", "backend", "threads", "device") ||
           keys_have(option_keys(item), key);
}

/* The keys that tell the results' points apart, with the size first and then the input. Of the ways
 * to give a size, it takes x, or else the one with the fewest values: a sweep of counts over
 * several types has many sizes. */
static text_list swept_keys(result_list results, const char *x) {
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

/* Moves the keys that only change together with x to `following`. A line never runs through unlike
 * words, such as two distributions. */
static text_list without_followers(layout *layout, result_list results, text_list keys) {
    const bool is_line = layout->is_numeric && result_axis(results.items[0], layout->x);
    text_list needed = keys;
    FOR_EACH (key, keys) {
        const text_list with_x = keys_join(needed, KEYS(layout->x), NULL);
        if ((!is_line || is_number(results, key)) &&
            count_groups(results, with_x, key) == count_groups(results, with_x, NULL))
            needed = keys_join(needed, NO_KEYS, key);
    }
    text_list kept = {0};
    FOR_EACH (key, keys) {
        const text_list more = keys_join(needed, KEYS(key), NULL);
        const bool follows = more.count > needed.count && count_groups(results, more, NULL) >
                                                              count_groups(results, needed, NULL);
        APPEND(*(follows ? &layout->following : &kept), key);
    }
    return kept;
}

static layout layout_along(result_list results, const char *x) {
    const result *first = results.items[0];
    layout made = {
        x, is_number(results, x),
        .step = {IS_ONE_OF(x, "backend") ? BY_PLACE : 0U, keys_join(KEYS(x), NO_KEYS, NULL)},
        .options = varying_keys(results, keys_join(option_keys(first), NO_KEYS, x))};
    made.sweep = (grouping){IS_ONE_OF(x, "host") ? 0U : BY_MACHINE,
                            keys_join(swept_keys(results, x), NO_KEYS, x)};
    if (WHERE(item, results, item->repeat > 0).count)
        made.runs = varying_keys(results, keys_join(label_keys(results), KEYS("repeat"), x));
    if (!is_contender_key(first, x)) {
        made.sweep.keys = without_followers(&made, results, made.sweep.keys);
        made.runs = without_followers(&made, results, made.runs);
    }
    const char *device = "";
    FOR_EACH (item, results) {
        device = *device ? device : item->device.name;
        made.several_devices |= *item->device.name && item->device.name != device;
    }
    return made;
}

layout layout_new(result_list results, const char *x) {
    const text_list swept = x ? NO_KEYS : swept_keys(results, NULL);
    const size_t points = swept.count ? count_groups(results, swept, NULL) : 0;
    FOR_EACH (key, swept) {
        const layout tried = layout_along(results, key);
        if (results_group(results, tried.sweep).count < points)
            return tried;
    }
    return layout_along(results, x ? x : "algo");
}

const char *place_name(const layout *layout, const result *item) {
    const char *place = result_backend_label(item);
    if (strstr(item->id, "/device="))
        return interned("%s #%" PRIu64, place, item->device.index);
    return joined(place, ", ", layout->several_devices ? item->device.name : "");
}

const char *contender_name(const layout *layout, const result *item) {
    const bool place_is_x = IS_ONE_OF(layout->x, "backend", "device");
    const bool threads_are_x = IS_ONE_OF(layout->x, "threads");
    const char *name = joined(IS_ONE_OF(layout->x, "algo") ? "" : item->algo, " ",
                              place_is_x                             ? ""
                              : threads_are_x && !*item->device.name ? item->backend
                                                                     : place_name(layout, item));
    return joined(name, ", ", describe_keys(item, layout->options));
}

const char *view_heading(const result_view *view, result_list results, text_list except) {
    const result *first = results.items[0];
    const text_list keys = keys_join(point_keys(first), option_keys(first), NULL);
    const char *text = first->family;
    FOR_EACH (key, keys) {
        const char *value = "";
        for (size_t i = 0; !*value && i < results.count; i++)
            value = describe_keys(results.items[i], KEYS(key));
        if (!keys_have(except, key) && !key_varies(results, key))
            text = joined(text, ", ", value);
    }
    const bool has_one_machine = results_by(results, BY_MACHINE).count == 1;
    return joined(text, " on ",
                  has_one_machine ? result_at_host(view->set, first, first->run->machine.cpu) : "");
}

group_list layout_sweeps(const layout *layout, result_list results, bool repeats_apart) {
    const text_list runs = repeats_apart ? layout->runs : NO_KEYS;
    const group_list sweeps = results_group(
        results, (grouping){layout->sweep.by, keys_join(layout->sweep.keys, runs, NULL)});
    FOR_EACH_REF (sweep, sweeps)
        *sweep = results_sorted(*sweep, layout->x);
    return sweeps;
}
