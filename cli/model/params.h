/* Named, typed values in the order they were set. A point is one value for each of a family's axes,
 * and results keep a family's own findings the same way. */
#ifndef CLI_MODEL_PARAMS_H
#define CLI_MODEL_PARAMS_H

#include "cli/base/lookup.h"

typedef enum {
    PARAM_INTEGER,
    PARAM_REAL,
    PARAM_TEXT,
    PARAM_FLAG,
    PARAM_SET,     /* of integers below PARAM_SET_LIMIT */
    PARAM_FOREIGN, /* anything else that a file held */
} param_type;

enum { PARAM_SET_LIMIT = 256 };

/* Its strings are interned, so nothing owns them and equal ones have equal addresses. */
typedef struct {
    const char *key;
    param_type type;
    union {
        uint64_t integer; /* a flag's is 0 or 1, and a set's is its size */
        double real;
    };
    const char *text; /* a set's is as in "0-3+12", and a foreign value's is its JSON */
} param;

typedef LIST_OF(param) params;

/* Getters give a neutral value for a param that is missing or of another type. */
const param *params_find(const params *params, const char *key); /* or NULL */
uint64_t params_integer(const params *params, const char *key);  /* or 0; also flags and sets */
double params_number(const params *params, const char *key);     /* or NaN; also integers */
const char *params_text(const params *params, const char *key);  /* or "" */
bool params_is(const params *params, const char *key, const char *text);

/* The text's index among NULL-terminated `names`, or 0. */
size_t params_choice(const params *params, const char *key, const char *const *names);

/* Setters replace a param that is there already, in its place. */
void params_set(params *params, param value);
void params_set_integer(params *params, const char *key, uint64_t value);
void params_set_real(params *params, const char *key, double value);
void params_set_text(params *params, const char *key, const char *text); /* NULL sets nothing */
void params_set_flag(params *params, const char *key, bool value);
void params_set_members(params *params, const char *key, const bool members[PARAM_SET_LIMIT]);
void params_set_all(params *target, const params *source);
void params_remove(params *params, const char *key);

/* Lists a set's members in ascending order, and counts them. `set` may be NULL. */
size_t param_members(const param *set, uint8_t members[PARAM_SET_LIMIT]);

/* Any value as plain text, such as 32768, 0.5, uniform, true or 0-3. */
const char *param_label(const param *value);

/* Equal for equal params, in whatever order they stand. */
uint64_t params_hash(const params *params);

#endif
