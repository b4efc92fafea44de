#include "cli/base/json_codec.h"

#include "cli/base/values.h"
#include "datasets/text_file.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond the largest plan's results, and refused before any of it is read. */
#define MAX_FILE_BYTES (1024 * MIB)

void codec_require(json_codec *c, bool condition, const char *format, ...) {
    if (condition || c->failed || c->writing)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(c->error.message, sizeof c->error.message, format, arguments);
    va_end(arguments);
    c->error.kind = ERROR_INPUT;
    c->failed = true;
}

static void put(json_codec *c, const char *key, presence rule, bool empty, cJSON *value) {
    if (rule == SPARSE && empty)
        cJSON_Delete(value);
    else
        cJSON_AddItemToObject(c->object, key, value);
}

/* The field's value, or NULL if it is absent or not `expected`. */
static cJSON *take(json_codec *c, const char *key, presence rule,
                   cJSON_bool (*holds)(const cJSON *), const char *expected) {
    cJSON *value = cJSON_DetachItemViaPointer(c->object, json_get(c->object, key));
    cJSON_AddItemToArray(c->taken, value);
    codec_require(c, value || rule != REQUIRED || !c->object, "\"%s\" is missing", key);
    if (!value || (rule != REQUIRED && cJSON_IsNull(value)))
        return NULL;
    codec_require(c, holds(value), "\"%s\" must be %s", key, expected);
    return holds(value) ? value : NULL;
}

static cJSON_bool is_amount(const cJSON *value) {
    return cJSON_IsNumber(value) && isfinite(value->valuedouble) && value->valuedouble >= 0;
}

static cJSON_bool is_count(const cJSON *value) {
    return is_amount(value) && value->valuedouble == floor(value->valuedouble) &&
           value->valuedouble <= (double)JSON_MAX_INTEGER;
}

void field_text(json_codec *c, const char *key, presence rule, const char **text) {
    if (c->writing) {
        put(c, key, rule, !*text || !**text, cJSON_CreateString(*text ? *text : ""));
        return;
    }
    const cJSON *value = take(c, key, rule, cJSON_IsString, "a string");
    *text = intern(value ? value->valuestring : "");
}

void field_flag(json_codec *c, const char *key, presence rule, bool *flag) {
    if (c->writing)
        put(c, key, rule, !*flag, cJSON_CreateBool(*flag));
    else
        *flag = cJSON_IsTrue(take(c, key, rule, cJSON_IsBool, "true or false"));
}

void field_count(json_codec *c, const char *key, presence rule, uint64_t *count) {
    if (c->writing) {
        put(c, key, rule, *count == 0, cJSON_CreateNumber((double)*count));
        return;
    }
    const cJSON *value = take(c, key, rule, is_count, "a whole number from 0 up");
    *count = value ? (uint64_t)value->valuedouble : 0;
}

void field_amount(json_codec *c, const char *key, presence rule, double *amount) {
    if (c->writing)
        put(c, key, rule, isnan(*amount), cJSON_CreateNumber(*amount));
    else
        *amount = cJSON_GetNumberValue(take(c, key, rule, is_amount, "a finite number from 0 up"));
}

void field_time(json_codec *c, const char *key, presence rule, double *ns) {
    field_amount(c, key, rule, c->writing ? &(double){thousandths(*ns)} : ns);
}

const cJSON *field_object(json_codec *c, const char *key, presence rule, cJSON *made) {
    if (!c->writing)
        return take(c, key, rule, cJSON_IsObject, "an object");
    put(c, key, rule, !made->child, made);
    return NULL;
}

uint32_t field_choice(json_codec *c, const char *key, const char *const *names, uint32_t choice) {
    const char *text = names[choice];
    size_t index = choice;
    error_info unknown = {0};
    field_text(c, key, REQUIRED, &text);
    const bool known = parse_name(text, names, key, &index, &unknown);
    index = known ? index : choice;
    codec_require(c, known, "%s", unknown.message);
    codec_require(c, strcmp(text, names[index]) == 0, "\"%s\" must be in lower case", key);
    return (uint32_t)index;
}

static cJSON *field_array(json_codec *c, const char *key) {
    return c->writing ? cJSON_AddArrayToObject(c->object, key)
                      : take(c, key, REQUIRED, cJSON_IsArray, "an array");
}

void field_times(json_codec *c, const char *key, sample_list *times) {
    cJSON *array = field_array(c, key);
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) {
        codec_require(c, is_amount(item), "\"%s\" must hold finite numbers from 0 up", key);
        APPEND(*times, item->valuedouble);
    }
    for (size_t i = 0; c->writing && i < times->count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(thousandths(times->items[i])));
    codec_require(c, !array || array->child, "\"%s\" is empty", key);
}

void field_texts(json_codec *c, const char *key, text_list *texts) {
    cJSON *array = field_array(c, key);
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next)
        APPEND(*texts, intern(cJSON_IsString(item) ? item->valuestring : ""));
    for (size_t i = 0; c->writing && i < texts->count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateString(texts->items[i]));
}

cJSON *codec_enter(json_codec *c, const char *key, presence rule) {
    cJSON *outer = c->object;
    c->object = c->writing ? cJSON_AddObjectToObject(outer, key)
                           : take(c, key, rule, cJSON_IsObject, "an object");
    return outer;
}

void codec_each(json_codec *c, const char *key, void (*read_item)(json_codec *c, void *context),
                void *context) {
    cJSON *outer = c->object;
    const cJSON *array = field_array(c, key);
    size_t index = 0;
    for (cJSON *item = array ? array->child : NULL; item && !c->failed; item = item->next) {
        c->object = item;
        read_item(c, context);
        if (c->failed)
            error_prefix(&c->error, "%s[%zu]", key, index);
        index++;
    }
    c->object = outer;
}

void format_fields(json_codec *c, const char *format, uint64_t version, const char *title) {
    const uint64_t newest = version;
    codec_require(c, IS_ONE_OF(cJSON_GetStringValue(json_get(c->object, "format")), format),
                  "not a %s: \"format\" is not \"%s\"", title, format);
    field_text(c, "format", REQUIRED, &format);
    field_count(c, "version", REQUIRED, &version);
    codec_require(c, version >= 1, "\"version\" must be a whole number from 1 up");
    codec_require(c, version <= newest,
                  "format version %zu needs a newer pbench; this one reads up to version %zu",
                  (size_t)version, (size_t)newest);
}

cJSON *json_encode(void (*fields)(json_codec *c, void *source), const void *source) {
    json_codec c = {cJSON_CreateObject(), .writing = true};
    fields(&c, (void *)source);
    return c.object;
}

static bool parse(void (*fields)(json_codec *c, void *target), const char *text, bool whole,
                  void *target, error_info *error) {
    const char *stop = text;
    cJSON *document = cJSON_ParseWithOpts(text, &stop, whole);
    json_codec c = {document, .taken = cJSON_CreateArray()};
    size_t line = 1;
    for (const char *letter = text; !document && letter < stop; letter++)
        line += *letter == '\n';
    codec_require(&c, text[strspn(text, " \t\r\n")], "the file is empty");
    codec_require(&c, document, "line %zu: not JSON, or cut short", line);
    fields(&c, target);
    cJSON_Delete(document);
    cJSON_Delete(c.taken);
    if (c.failed)
        *error = c.error;
    return !c.failed;
}

bool json_decode_text(void (*fields)(json_codec *c, void *target), const char *text, void *target,
                      error_info *error) {
    return parse(fields, text, false, target, error);
}

bool json_decode_file(void (*fields)(json_codec *c, void *target), const char *path, void *target,
                      error_info *error) {
    char *text = text_file_read(path, MAX_FILE_BYTES, error);
    const bool ok =
        text && (parse(fields, text, true, target, error) || FAIL_WITHIN(error, "%s", path));
    free(text);
    return ok;
}
