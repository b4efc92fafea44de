#include "cli/report/fields.h"

#include "cli/measure/params_json.h"
#include "cli/measure/stats.h"
#include "cli/measure/values.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It stands for a list of any struct, hence the attribute. */
typedef struct __attribute__((may_alias)) {
    uint8_t *items;
    size_t count;
} any_list;

static bool is_amount(const cJSON *value) {
    return cJSON_IsNumber(value) && isfinite(value->valuedouble) && value->valuedouble >= 0;
}

static bool is_count(const cJSON *value) {
    return is_amount(value) && value->valuedouble == floor(value->valuedouble) &&
           value->valuedouble <= (double)JSON_MAX_INTEGER;
}

static bool is_text(const cJSON *value) {
    return cJSON_IsString(value);
}

static bool is_array_of(const cJSON *value, bool (*holds)(const cJSON *item)) {
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!holds(item))
            return false;
    }
    return cJSON_IsArray(value);
}

/* What the value should have been, or NULL if it suits the type. */
static const char *mismatch(field_type type, const cJSON *value) {
    switch (type) {
    case FIELD_TEXT:
    case FIELD_CHOICE:
        return is_text(value) ? NULL : "a string";
    case FIELD_FLAG:
        return cJSON_IsBool(value) ? NULL : "true or false";
    case FIELD_COUNT:
        return is_count(value) ? NULL : "a whole number from 0 up";
    case FIELD_AMOUNT:
    case FIELD_TIME:
        return is_amount(value) ? NULL : "a finite number from 0 up";
    case FIELD_TIMES:
        return is_array_of(value, is_amount) && value->child
                   ? NULL
                   : "an array of finite numbers from 0 up";
    case FIELD_INTERVAL:
        return is_array_of(value, is_amount) && cJSON_GetArraySize(value) == 2
                   ? NULL
                   : "a pair of finite numbers from 0 up";
    case FIELD_TEXTS:
        return is_array_of(value, is_text) ? NULL : "an array of strings";
    case FIELD_LIST:
        return cJSON_IsArray(value) ? NULL : "an array";
    default:
        return cJSON_IsObject(value) ? NULL : "an object";
    }
}

static bool read_choice(const field *field, const char *text, uint32_t *choice, pb_error *error) {
    size_t index = 0;
    if (!parse_name(text, field->names, field->key, &index, error))
        return false;
    *choice = (uint32_t)index;
    return strcmp(text, field->names[index]) == 0 ||
           FAIL(error, ERROR_INPUT, "\"%s\" must be in lower case", field->key);
}

static bool read_list(const field *field, const cJSON *value, any_list *list, pb_error *error) {
    list->items = array_new((size_t)cJSON_GetArraySize(value), field->item_bytes);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        if (!fields_read(field->members, item, list->items + list->count++ * field->item_bytes,
                         error))
            return FAIL_WITHIN(error, "%s[%zu]", field->key, list->count - 1);
    }
    return true;
}

/* `value` suits the field, or is NULL. */
static bool read_value(const field *field, const cJSON *value, void *member, pb_error *error) {
    const cJSON *item = NULL;
    switch (field->type) {
    case FIELD_TEXT:
        *(const char **)member = intern(value ? value->valuestring : "");
        return !value || !field->names ||
               read_choice(field, value->valuestring, &(uint32_t){0}, error);
    case FIELD_CHOICE:
        return !value || read_choice(field, value->valuestring, member, error);
    case FIELD_FLAG:
        *(bool *)member = cJSON_IsTrue(value);
        return true;
    case FIELD_COUNT:
        *(uint64_t *)member = value ? (uint64_t)value->valuedouble : 0;
        return true;
    case FIELD_AMOUNT:
    case FIELD_TIME:
        *(double *)member = value ? value->valuedouble : NAN;
        return true;
    case FIELD_TIMES:
        cJSON_ArrayForEach (item, value)
            samples_add(member, item->valuedouble);
        return true;
    case FIELD_INTERVAL:
        if (value)
            memcpy(member, (double[]){value->child->valuedouble, value->child->next->valuedouble},
                   2 * sizeof(double));
        return true;
    case FIELD_TEXTS:
        cJSON_ArrayForEach (item, value)
            texts_add(member, item->valuestring);
        return true;
    case FIELD_PARAMS:
        *(params *)member = params_from_json(value);
        return true;
    case FIELD_OBJECT:
        return fields_read(field->members, value, member, error) ||
               FAIL_WITHIN(error, "%s", field->key);
    default:
        return read_list(field, value, member, error);
    }
}

bool fields_read(const field *fields, const cJSON *object, void *target, pb_error *error) {
    for (const field *field = fields; field->key; field++) {
        const cJSON *value = json_get(object, field->key);
        if (field->presence != FIELD_REQUIRED && cJSON_IsNull(value))
            value = NULL;
        if (field->presence == FIELD_REQUIRED && !value)
            return FAIL(error, ERROR_INPUT, "\"%s\" is missing", field->key);
        const char *expected = value ? mismatch(field->type, value) : NULL;
        if (expected)
            return FAIL(error, ERROR_INPUT, "\"%s\" must be %s", field->key, expected);
        if (!read_value(field, value, (uint8_t *)target + field->offset, error))
            return false;
    }
    return true;
}

/* Picoseconds are below any clock's reach, and further digits only fill the file. */
static cJSON *time_json(double ns) {
    return cJSON_CreateNumber(round(ns * 1000) / 1000);
}

static cJSON *times_json(const double *values, size_t count) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(list, time_json(values[i]));
    return list;
}

static cJSON *list_json(const field *field, const any_list *list) {
    cJSON *array = cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++)
        fields_write(field->members, list->items + i * field->item_bytes, json_add_object(array));
    return array;
}

static cJSON *value_json(const field *field, const void *member) {
    const sample_list *samples = member;
    const text_list *texts = member;
    switch (field->type) {
    case FIELD_TEXT:
        return cJSON_CreateString(*(const char *const *)member ? *(const char *const *)member : "");
    case FIELD_CHOICE:
        return cJSON_CreateString(field->names[*(const uint32_t *)member]);
    case FIELD_FLAG:
        return cJSON_CreateBool(*(const bool *)member);
    case FIELD_COUNT:
        return cJSON_CreateNumber((double)*(const uint64_t *)member);
    case FIELD_AMOUNT:
        return cJSON_CreateNumber(*(const double *)member);
    case FIELD_TIME:
        return time_json(*(const double *)member);
    case FIELD_TIMES:
        return times_json(samples->values, samples->count);
    case FIELD_INTERVAL:
        return times_json(member, 2);
    case FIELD_TEXTS:
        return texts->count ? cJSON_CreateStringArray(texts->items, (int)texts->count)
                            : cJSON_CreateArray();
    case FIELD_PARAMS:
        return params_to_json(member, cJSON_CreateObject());
    case FIELD_OBJECT:
        return fields_write(field->members, member, cJSON_CreateObject());
    default:
        return list_json(field, member);
    }
}

static bool is_empty(const field *field, const cJSON *value) {
    if (cJSON_IsNumber(value))
        return field->type == FIELD_COUNT ? value->valuedouble == 0 : isnan(value->valuedouble);
    return is_text(value) ? !*value->valuestring : !cJSON_IsTrue(value) && !value->child;
}

cJSON *fields_write(const field *fields, const void *source, cJSON *object) {
    for (const field *field = fields; field->key; field++) {
        cJSON *value = value_json(field, (const uint8_t *)source + field->offset);
        if (field->presence == FIELD_SPARSE && is_empty(field, value))
            cJSON_Delete(value);
        else
            cJSON_AddItemToObject(object, field->key, value);
    }
    return object;
}

void fields_intern(const field *fields, void *target) {
    for (const field *field = fields; field->key; field++) {
        void *member = (uint8_t *)target + field->offset;
        const char **text = member;
        const text_list *texts = member;
        const any_list *list = member;
        if (field->type == FIELD_TEXT)
            *text = intern(*text ? *text : "");
        if (field->type == FIELD_OBJECT)
            fields_intern(field->members, member);
        for (size_t i = 0; field->type == FIELD_TEXTS && i < texts->count; i++)
            texts->items[i] = intern(texts->items[i]);
        for (size_t i = 0; field->type == FIELD_LIST && i < list->count; i++)
            fields_intern(field->members, list->items + i * field->item_bytes);
    }
}

void fields_free(const field *fields, void *target) {
    for (const field *field = fields; field->key; field++) {
        void *member = (uint8_t *)target + field->offset;
        const any_list *list = member;
        if (field->type == FIELD_OBJECT)
            fields_free(field->members, member);
        for (size_t i = 0; field->type == FIELD_LIST && i < list->count; i++)
            fields_free(field->members, list->items + i * field->item_bytes);
        if (field->type == FIELD_LIST || field->type == FIELD_TIMES || field->type == FIELD_TEXTS ||
            field->type == FIELD_PARAMS)
            free(list->items);
    }
}

bool fields_include(const field *fields, const char *key) {
    while (fields->key && strcmp(fields->key, key) != 0)
        fields++;
    return fields->key != NULL;
}
