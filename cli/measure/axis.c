#include "cli/measure/axis.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

static params *add_value(axis_values *values) {
    values->items = array_grow(values->items, values->count, sizeof(params));
    values->items[values->count] = (params){0};
    return &values->items[values->count++];
}

static bool parse_numbers(const axis *axis, const char *text, axis_values *values,
                          pb_error *error) {
    quantity_list list;
    const bool ok = (axis->kind == AXIS_SCALE ? parse_scales : parse_quantities)(
        text, axis->allowed, &list, error);
    for (size_t i = 0; ok && i < list.count; i++)
        params_set_integer(add_value(values), axis->key, list.values[i]);
    free(list.values);
    return ok;
}

static bool parse_one(const axis *axis, const char *text, params *value, pb_error *error) {
    if (axis->parse)
        return axis->parse(text, value, error);
    size_t word = 0;
    if (axis->kind == AXIS_WORD && !parse_name(text, axis->words, "value", &word, error))
        return false;
    params_set_text(value, axis->key, axis->words ? axis->words[word] : text);
    return axis->words || *text || FAIL(error, ERROR_INPUT, "the value is empty");
}

static bool parse_items(const axis *axis, const char *text, axis_values *values, pb_error *error) {
    item_list list;
    bool ok = list_split(text, &list, error);
    for (size_t i = 0; ok && i < list.count; i++)
        ok = parse_one(axis, list.items[i], add_value(values), error);
    list_free(&list);
    return ok;
}

static bool parse_lines(const axis *axis, const char *text, axis_values *values, pb_error *error) {
    char *copy = text_new("%s", text);
    bool ok = true;
    for (char *rest = copy; ok && rest;)
        ok = parse_one(axis, strsep(&rest, "\n"), add_value(values), error);
    free(copy);
    return ok;
}

bool axis_parse(const axis *axis, const char *text, axis_values *values, pb_error *error) {
    const bool ok = axis->repeatable ? parse_lines(axis, text, values, error)
                    : axis->kind == AXIS_SWITCH || axis->kind == AXIS_TEXT
                        ? parse_one(axis, text, add_value(values), error)
                    : axis->kind == AXIS_WORD || axis->kind == AXIS_CUSTOM
                        ? parse_items(axis, text, values, error)
                        : parse_numbers(axis, text, values, error);
    return ok || FAIL_WITHIN(error, "--%s", axis->option);
}

void axis_values_free(axis_values *values) {
    for (size_t i = 0; i < values->count; i++)
        params_free(&values->items[i]);
    free(values->items);
}

bool axis_overrules(const axis *given, const char *option) {
    const char *rival = given->replaces ? given->replaces : given->displaces;
    return rival && strcmp(rival, option) == 0;
}

static char *value_label(const axis *axis, const params *point, bool for_reading) {
    if (axis->label)
        return axis->label(point);
    const param *value = params_find(point, axis->key);
    if (!value || value->type != PARAM_INTEGER)
        return value ? param_label(value) : text_new("%s", "");
    const bool as_bytes = for_reading && axis->kind == AXIS_BYTES;
    return text_new("%s", (as_bytes ? format_bytes : format_quantity)(value->integer).text);
}

char *axis_label(const axis *axis, const params *point, bool for_reading) {
    char *label = value_label(axis, point, for_reading);
    if (axis->implied && strcmp(label, axis->implied) == 0)
        *label = '\0';
    return label;
}
