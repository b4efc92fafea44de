#include "cli/base/json.h"

#include "cli/base/lookup.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

double json_number(const cJSON *object, const char *key) {
    const cJSON *field = json_get(object, key);
    return cJSON_IsNumber(field) ? field->valuedouble : NAN;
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

const char *json_line(const cJSON *value) {
    return intern_owned(cJSON_PrintUnformatted(value));
}

void json_print(cJSON *document, FILE *stream) {
    char *raw = cJSON_Print(document);
    char *text = text_valid_utf8(raw);
    fprintf(stream, "%s\n", text);
    free(text);
    free(raw);
    cJSON_Delete(document);
}
