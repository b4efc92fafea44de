#include "cli/model/axis.h"

#include <string.h>

static params *add_value(axis_values *values) {
    APPEND(*values, (params){0});
    return &values->items[values->count - 1];
}

static bool parse_numbers(const axis *axis, const char *text, axis_values *values,
                          error_info *error) {
    quantity_list list = {0};
    const bool ok = (axis->kind == AXIS_SCALE ? parse_scales : parse_quantities)(
        text, axis->allowed, &list, error);
    FOR_EACH (number, list)
        params_set_integer(add_value(values), axis->key, number);
    return ok;
}

static bool parse_one(const axis *axis, const char *text, params *value, error_info *error) {
    if (axis->parse)
        return axis->parse(text, value, error);
    size_t word = 0;
    if (axis->kind == AXIS_WORD && !parse_name(text, axis->words, "value", &word, error))
        return false;
    params_set_text(value, axis->key, axis->words ? axis->words[word] : text);
    return axis->words || *text || FAIL(error, ERROR_INPUT, "the value is empty");
}

bool axis_parse(const axis *axis, const char *text, axis_values *values, error_info *error) {
    text_list items = {0};
    bool ok = true;
    if (axis->kind == AXIS_SWITCH || axis->kind == AXIS_TEXT)
        list_add_parts(&items, text, axis->repeatable ? "\n" : "");
    else if (axis->kind == AXIS_WORD || axis->kind == AXIS_CUSTOM)
        ok = list_split(text, &items, error);
    else
        ok = parse_numbers(axis, text, values, error);
    FOR_EACH (item, items)
        ok = ok && parse_one(axis, item, add_value(values), error);
    return ok || FAIL_WITHIN(error, "--%s", axis->option);
}

bool axis_overrules(const axis *given, const char *option) {
    const char *rival = given->replaces ? given->replaces : given->displaces;
    return rival && strcmp(rival, option) == 0;
}

static const char *value_label(const axis *axis, const params *point, bool for_reading) {
    if (axis->label)
        return axis->label(point);
    const param *value = params_find(point, axis->key);
    if (!value || value->type != PARAM_INTEGER)
        return value ? param_label(value) : "";
    const bool as_bytes = for_reading && axis->kind == AXIS_BYTES;
    return (as_bytes ? format_bytes : format_quantity)(value->integer);
}

const char *axis_label(const axis *axis, const params *point, bool for_reading) {
    const char *label = value_label(axis, point, for_reading);
    return intern(axis->implied && strcmp(label, axis->implied) == 0 ? "" : label);
}
