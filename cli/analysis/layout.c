#include "cli/analysis/layout.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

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

void layout_hide_followers(layout *layout, result_list results, const char *key) {
    if (!is_run_key(results.items[0], key))
        return;
    const text_list followers = followers_of(results, key);
    layout->hides_threads |= keys_have(followers, "threads");
    layout->hides_device |= keys_have(followers, "device");
    const result_list on_devices = WHERE(item, results, *item->device.type);
    FOR_EACH (item, on_devices)
        layout->hides_device_type |=
            layout->hides_device && item->device.type != on_devices.items[0]->device.type;
}

/* Then x, or the note on its followers, names each profile. */
static bool profile_lies_along(result_list results, const char *x) {
    return IS_ONE_OF(x, PROFILE_KEY) ||
           (is_run_key(results.items[0], x) && keys_have(followers_of(results, x), PROFILE_KEY));
}

static layout layout_along(result_list results, const char *x) {
    const result *first = results.items[0];
    layout made = {
        x, is_number(results, x),
        .step = {IS_ONE_OF(x, "backend") ? BY_PLACE : 0U, keys_join(KEYS(x), NO_KEYS, NULL)},
        .options = varying_keys(results, keys_join(option_keys(first), NO_KEYS, x))};
    layout_hide_followers(&made, results, x);
    made.sweep = (grouping){machines_lie_along(results, x) ? 0U : BY_MACHINE,
                            keys_join(swept_keys(results, x), NO_KEYS, x)};
    const bool mixes_profiles = results_mix_profiles(results);
    if (mixes_profiles || WHERE(item, results, item->repeat > 0).count)
        made.runs = varying_keys(results, keys_join(label_keys(results), KEYS("repeat"), x));
    if (!is_contender_key(first, x)) {
        made.sweep.keys = without_followers(&made, results, made.sweep.keys);
        made.runs = without_followers(&made, results, made.runs);
    }
    if (mixes_profiles && !profile_lies_along(results, x)) {
        made.runs = keys_join(KEYS(PROFILE_KEY), made.runs, NULL);
        made.following = keys_join(made.following, NO_KEYS, PROFILE_KEY);
    }
    const char *device = "";
    FOR_EACH (item, results) {
        device = *device ? device : item->device.name;
        made.several_devices |= *item->device.name && item->device.name != device;
    }
    return made;
}

layout layout_besides(result_list results, const char *x, const char *series) {
    const text_list swept = x ? NO_KEYS : swept_keys(results, NULL);
    const size_t points = swept.count ? count_groups(results, swept, NULL) : 0;
    const axis *own = series ? result_axis(results.items[0], series) : NULL;
    FOR_EACH (key, swept) {
        const bool is_size = own && (own->replaces || own == result_axes(results.items[0]).items) &&
                             key == swept.items[0];
        const layout tried = layout_along(results, key);
        if (!IS_ONE_OF(series, key) && !is_size &&
            results_group(results, tried.sweep).count < points)
            return tried;
    }
    return layout_along(results, x ? x : IS_ONE_OF(series, "algo") ? "backend" : "algo");
}

const char *place_name(const layout *layout, const result *item) {
    const char *place = layout->hides_threads && runs_on(item, PBENCH_OMP)
                            ? item->backend
                            : result_backend_label(item);
    if (layout->hides_device)
        return layout->hides_device_type && *item->device.name ? item->backend : place;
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
    if (view->set->has_tuned_runs && !key_varies(results, PROFILE_KEY))
        text = joined(text, ", ", profile_phrase(first));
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
