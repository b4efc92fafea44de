/* Converts between structs and the JSON objects of files. One table of fields for each struct
 * drives reading, checking, writing and freeing. */
#ifndef CLI_REPORT_FIELDS_H
#define CLI_REPORT_FIELDS_H

#include "cli/measure/json.h"
#include "datasets/support/error.h"

typedef enum {
    FIELD_TEXT,     /* const char *, interned; "" if absent; one of `names` if there are any */
    FIELD_CHOICE,   /* an enum, written as one of `names` */
    FIELD_FLAG,     /* bool */
    FIELD_COUNT,    /* uint64_t */
    FIELD_AMOUNT,   /* double, from 0 up; NaN if absent or null */
    FIELD_TIME,     /* the same, in nanoseconds */
    FIELD_TIMES,    /* sample_list */
    FIELD_INTERVAL, /* two doubles in a row */
    FIELD_TEXTS,    /* text_list */
    FIELD_PARAMS,   /* params */
    FIELD_OBJECT,   /* a struct with the fields `members` */
    FIELD_LIST,     /* {items, count} of such structs, each of `item_bytes` */
} field_type;

typedef enum {
    FIELD_SPARSE,   /* written unless it is empty, false, a count of 0 or NaN */
    FIELD_OPTIONAL, /* always written, but files may lack it */
    FIELD_REQUIRED,
} field_presence;

/* A table ends with a row of zeros. */
typedef struct field {
    const char *key;
    size_t offset;
    field_type type;
    field_presence presence;
    const struct field *members;
    size_t item_bytes;
    const char *const *names;
} field;

/* Fills a zeroed struct, and ignores unknown fields. It fails with ERROR_INPUT, naming the field.
 * Free the struct either way. */
bool fields_read(const field *fields, const cJSON *object, void *target, pb_error *error);

/* Adds the struct's fields to `object`, and returns that. */
cJSON *fields_write(const field *fields, const void *source, cJSON *object);

/* Interns a struct's texts, and makes those that are NULL "". */
void fields_intern(const field *fields, void *target);

void fields_free(const field *fields, void *target);

bool fields_include(const field *fields, const char *key);

#endif
