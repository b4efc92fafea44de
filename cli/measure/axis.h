/* An axis is one of a family's options. Its table row drives parsing, help, ids and tables. */
#ifndef CLI_MEASURE_AXIS_H
#define CLI_MEASURE_AXIS_H

#include "cli/measure/params_json.h"
#include "cli/measure/values.h"

/* Past any machine's memory, and small enough that no product of sizes overflows. */
#define MAX_SIZE_BYTES ((uint64_t)1 << 44)

typedef enum {
    AXIS_BYTES,  /* quantities within `allowed` */
    AXIS_COUNT,  /* likewise, but of things */
    AXIS_SCALE,  /* small numbers, whose ranges add */
    AXIS_SWITCH, /* takes no value, and sets `key` to `words[0]` */
    AXIS_WORD,   /* names from `words` */
    AXIS_CUSTOM, /* read by `parse`, written by `label` */
} axis_kind;

typedef struct {
    const char *option; /* without dashes */
    const char *key;    /* its name in ids, tables and, unless custom, params */
    const char *value_name, *help;
    const char *fallback; /* the default, as it would be typed; NULL for none */
    axis_kind kind;
    bounds allowed;
    const char *const *words;
    /* Appends one object of params to `choices` for each value in `text`. */
    bool (*parse)(const char *text, cJSON *choices, pb_error *error);
    char *(*label)(const cJSON *params);
    /* Nonzero makes it a case option, which multiplies only implementations with these flags. */
    uint32_t flags;
    bool generated;  /* it shapes generated input, so --input replaces it */
    bool reads_file; /* it says how to read --input */
    /* Another way to give this option's axis. Ids and figures go by that one. */
    const char *replaces;
    const char *displaces; /* an option that cannot go with it, and that a preset then leaves out */
} axis;

bool axis_parse(const axis *axis, const char *text, cJSON *choices, pb_error *error);

/* The axis's value in `params`, as typed (32K) or as read (32 KiB); "" if it has none. Free it. */
char *axis_label(const axis *axis, const params *point, bool for_reading);
char *axis_label_json(const axis *axis, const cJSON *params, bool for_reading);

#endif
