#include "cli/measure/axis.h"

#include "datasets/support/text.h"

#include <stdlib.h>

static bool parse_numbers(const axis *axis, const char *text, cJSON *choices, pb_error *error) {
    quantity_list list;
    const bool ok = (axis->kind == AXIS_SCALE ? parse_scales : parse_quantities)(
        text, axis->allowed, &list, error);
    for (size_t i = 0; ok && i < list.count; i++)
        json_set_integer(json_add_object(choices), axis->key, list.values[i]);
    free(list.values);
    return ok;
}

static bool parse_words(const axis *axis, const char *text, cJSON *choices, pb_error *error) {
    item_list list;
    bool ok = list_split(text, &list, error);
    for (size_t i = 0, word = 0; ok && i < list.count; i++) {
        ok = parse_name(list.items[i], axis->words, "value", &word, error);
        if (ok)
            json_set_text(json_add_object(choices), axis->key, axis->words[word]);
    }
    list_free(&list);
    return ok;
}

bool axis_parse(const axis *axis, const char *text, cJSON *choices, pb_error *error) {
    if (axis->kind == AXIS_SWITCH)
        return parse_words(axis, axis->words[0], choices, error);
    const bool ok = axis->kind == AXIS_CUSTOM ? axis->parse(text, choices, error)
                    : axis->kind == AXIS_WORD ? parse_words(axis, text, choices, error)
                                              : parse_numbers(axis, text, choices, error);
    return ok || FAIL_WITHIN(error, "--%s", axis->option);
}

char *axis_label(const axis *axis, const params *point, bool for_reading) {
    cJSON *object = params_to_json(point, cJSON_CreateObject());
    char *label = axis_label_json(axis, object, for_reading);
    cJSON_Delete(object);
    return label;
}

char *axis_label_json(const axis *axis, const cJSON *params, bool for_reading) {
    if (axis->kind == AXIS_CUSTOM)
        return axis->label(params);
    if (!cJSON_IsNumber(json_get(params, axis->key)))
        return text_new("%s", json_text(params, axis->key));
    const uint64_t value = json_integer(params, axis->key);
    return text_new("%s", (for_reading && axis->kind == AXIS_BYTES ? format_bytes(value)
                                                                   : format_quantity(value))
                              .text);
}
