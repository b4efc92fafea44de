#include "cli/measure/json.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *field = json_get(object, key);
    return cJSON_IsNumber(field) ? field->valuedouble : NAN;
}

uint64_t json_integer(const cJSON *object, const char *key) {
    const double value = json_number(object, key);
    return value >= 0 && value <= (double)(4 * JSON_MAX_INTEGER) ? (uint64_t)value : 0;
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

bool json_is(const cJSON *object, const char *key, const char *text) {
    return strcmp(json_text(object, key), text) == 0;
}

size_t json_choice(const cJSON *object, const char *key, const char *const *names) {
    for (size_t i = 0; names[i]; i++) {
        if (json_is(object, key, names[i]))
            return i;
    }
    return 0;
}

void json_set(cJSON *object, const char *key, cJSON *value) {
    if (json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

void json_set_number(cJSON *object, const char *key, double value) {
    json_set(object, key, cJSON_CreateNumber(value));
}

void json_set_integer(cJSON *object, const char *key, uint64_t value) {
    json_set_number(object, key, (double)value);
}

void json_set_text(cJSON *object, const char *key, const char *text) {
    if (text)
        json_set(object, key, cJSON_CreateString(text));
}

cJSON *json_merged(const cJSON *base, const cJSON *extra) {
    cJSON *merged = cJSON_Duplicate(base, true);
    const cJSON *field = NULL;
    cJSON_ArrayForEach (field, extra)
        json_set(merged, field->string, cJSON_Duplicate(field, true));
    return merged;
}

cJSON *json_add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void *allocate(size_t bytes) {
    return must(malloc(bytes));
}

void json_init(void) {
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
}

char *json_print(const cJSON *document) {
    char *raw = cJSON_Print(document);
    char *text = text_valid_utf8(raw);
    free(raw);
    text_append(&text, "\n");
    return text;
}
