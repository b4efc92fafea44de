#include "cli/model/params.h"

#include "cli/base/values.h"
#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const param *params_find(const params *params, const char *key) {
    FOR_EACH_REF (item, *params) {
        if (strcmp(item->key, key) == 0)
            return item;
    }
    return NULL;
}

uint64_t params_integer(const params *params, const char *key) {
    const param *found = params_find(params, key);
    return found && found->type != PARAM_REAL ? found->integer : 0;
}

double params_number(const params *params, const char *key) {
    const param *found = params_find(params, key);
    if (found && found->type == PARAM_INTEGER)
        return (double)found->integer;
    return found && found->type == PARAM_REAL ? found->real : NAN;
}

const char *params_text(const params *params, const char *key) {
    const param *found = params_find(params, key);
    return found && found->text ? found->text : "";
}

bool params_is(const params *params, const char *key, const char *text) {
    return strcmp(params_text(params, key), text) == 0;
}

size_t params_choice(const params *params, const char *key, const char *const *names) {
    const size_t index = name_index(params_text(params, key), names);
    return names[index] ? index : 0;
}

void params_set(params *params, param value) {
    value.key = intern(value.key);
    value.text = intern(value.text);
    const param *found = params_find(params, value.key);
    if (found)
        params->items[found - params->items] = value;
    else
        APPEND(*params, value);
}

void params_set_integer(params *params, const char *key, uint64_t value) {
    params_set(params, (param){key, PARAM_INTEGER, .integer = value});
}

void params_set_real(params *params, const char *key, double value) {
    params_set(params, (param){key, PARAM_REAL, .real = value});
}

void params_set_text(params *params, const char *key, const char *text) {
    if (text)
        params_set(params, (param){key, PARAM_TEXT, .text = text});
}

void params_set_flag(params *params, const char *key, bool value) {
    params_set(params, (param){key, PARAM_FLAG, .integer = value});
}

/* Runs are shortened, which keeps ids short and free of commas. */
void params_set_members(params *params, const char *key, const bool members[PARAM_SET_LIMIT]) {
    char *text = text_new("%s", "");
    uint64_t size = 0;
    for (size_t i = 0; i < PARAM_SET_LIMIT; i++) {
        size += members[i];
        if (members[i] && (i == 0 || !members[i - 1]))
            text_append(&text, "%s%zu", *text ? "+" : "", i);
        else if (members[i] && (i + 1 == PARAM_SET_LIMIT || !members[i + 1]))
            text_append(&text, "-%zu", i);
    }
    params_set(params, (param){key, PARAM_SET, .integer = size, .text = intern_owned(text)});
}

void params_set_all(params *target, const params *source) {
    FOR_EACH (item, *source)
        params_set(target, item);
}

void params_remove(params *params, const char *key) {
    if (params_find(params, key))
        *params = WHERE(item, *params, strcmp(item.key, key) != 0);
}

size_t param_members(const param *set, uint8_t members[PARAM_SET_LIMIT]) {
    size_t count = 0;
    for (char *rest = set && set->type == PARAM_SET ? (char *)set->text : ""; *rest;) {
        const size_t first = strtoul(rest, &rest, 10); /* it takes the '+' for a sign */
        const size_t last = *rest == '-' ? strtoul(rest + 1, &rest, 10) : first;
        for (size_t member = first; member <= last; member++)
            members[count++] = (uint8_t)member;
    }
    return count;
}

const char *param_label(const param *value) {
    if (value->type == PARAM_INTEGER)
        return interned("%" PRIu64, value->integer);
    if (value->type == PARAM_REAL)
        return interned("%.15g", value->real);
    return value->text ? value->text : value->integer ? "true" : "false";
}

uint64_t params_hash(const params *params) {
    uint64_t sum = 0;
    FOR_EACH_REF (item, *params) {
        const uint64_t value = item->text ? text_hash(item->text) : item->integer;
        sum += random_mix(text_hash(item->key) + random_mix(value));
    }
    return sum;
}
