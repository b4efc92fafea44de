/* Terse access to cJSON objects. Getters give a neutral value for a missing or mistyped field. */
#ifndef CLI_BASE_JSON_H
#define CLI_BASE_JSON_H

#include "datasets/support/base.h"

#include <cjson/cJSON.h>
#include <stdio.h>

/* cJSON prints whole numbers exactly up to 10^15. */
#define JSON_MAX_INTEGER ((uint64_t)1 << 49)

cJSON *json_get(const cJSON *object, const char *key);
double json_number(const cJSON *object, const char *key); /* or NaN */

/* These replace a field that is already there. */
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_number(cJSON *object, const char *key, double value);
void json_set_integer(cJSON *object, const char *key, uint64_t value);
void json_set_text(cJSON *object, const char *key, const char *text); /* NULL sets nothing */

/* Appends an empty object to an array. */
cJSON *json_add_object(cJSON *array);

/* On one line. */
const char *json_line(const cJSON *value);

/* Indented, as valid UTF-8, with a final newline. It deletes the document. */
void json_print(cJSON *document, FILE *stream);

/* Makes cJSON's allocations as infallible as other bookkeeping. Call it once, first. */
void json_init(void);

#endif
