#include "cli/analysis/keys.h"

#include <inttypes.h>
#include <math.h>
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

/* Two devices of one machine may have the same name. */
static const char *device_name(const result *item) {
    return *item->device.name && strstr(item->id, "/device=")
               ? interned("%s #%" PRIu64, item->device.name, item->device.index)
               : item->device.name;
}

/* A label may stand in for the host, the commit or the compiler, which are otherwise pbench's own.
 */
static const char *member_value(const result *item, const char *key, bool for_reading) {
    const run_info *run = item->run;
    if (strcmp(key, "algo") == 0)
        return item->algo;
    if (strcmp(key, "backend") == 0)
        return for_reading ? result_backend_label(item) : item->backend;
    if (strcmp(key, "threads") == 0)
        return format_quantity(item->threads);
    if (strcmp(key, "device") == 0)
        return device_name(item);
    if (strcmp(key, "family") == 0)
        return item->family;
    if (strcmp(key, "machine") == 0)
        return run->computer->name;
    if (strcmp(key, PROFILE_KEY) == 0)
        return run->profile_name;
    if (strcmp(key, "repeat") == 0)
        return format_quantity(item->rerun + 1);
    const char *label = params_text(&run->labels, key);
    return *label                         ? label
           : strcmp(key, "host") == 0     ? run->machine.host
           : strcmp(key, "commit") == 0   ? run->build.commit
           : strcmp(key, "compiler") == 0 ? run->build.compiler
                                          : "";
}

const char *result_value(const result *item, const char *key, bool for_reading) {
    const axis *own = result_axis(item, key);
    if (own)
        return axis_label(own, &item->params, for_reading);
    const param *value = params_find(&item->params, key);
    if (value)
        return intern(value->type == PARAM_INTEGER ? format_quantity(value->integer)
                                                   : param_label(value));
    return intern(member_value(item, key, for_reading));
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
    return keys_join(keys, NO_KEYS, MACHINE_LABEL);
}
