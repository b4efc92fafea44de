/* An axis is one of a family's options. Its table row drives parsing, help, ids and tables. */
#ifndef CLI_MODEL_AXIS_H
#define CLI_MODEL_AXIS_H

#include "cli/base/values.h"
#include "cli/model/params.h"

/* Past any machine's memory, and small enough that no product of sizes overflows. */
#define MAX_SIZE_BYTES ((uint64_t)1 << 44)

typedef enum {
    AXIS_BYTES,  /* quantities within `allowed` */
    AXIS_COUNT,  /* likewise, but of things */
    AXIS_SCALE,  /* small numbers, whose ranges add */
    AXIS_SWITCH, /* takes no value, and sets `key` to `words[0]` */
    AXIS_WORD,   /* names from `words` */
    AXIS_CUSTOM, /* whatever `parse` reads */
    AXIS_TEXT,   /* one value, commas and all, which `parse` reads if there is one */
} axis_kind;

typedef struct {
    const char *option; /* without dashes */
    const char *key;    /* its name in ids, tables and, unless `parse` chooses others, params */
    const char *value_name, *help;
    const char *fallback; /* the default, as it would be typed; NULL for none */
    const char *implied;  /* a value that has no label, so that older ids and files stand for it */
    bounds allowed;
    const char *const *words;
    bool (*parse)(const char *text, params *value, error_info *error);
    const char *(*label)(const params *point); /* if the param named `key` will not do */
    axis_kind kind;
    /* Nonzero makes it a case option, which multiplies only implementations with these flags. */
    uint32_t flags;
    bool repeatable;      /* an AXIS_TEXT that takes a value each time, on a line of its own */
    bool generated;       /* it describes generated input, so --input replaces it */
    bool reads_file;      /* it says how to read --input, and needs that */
    bool affects_reading; /* the same, but it also applies to generated input */
    bool samples_file;    /* it needs --input too, but works on what has been read */
    /* Another way to give this option's axis. Ids and figures go by that one. */
    const char *replaces;
    const char *displaces; /* an option that cannot go with it, and that then has no default */
    const char *unused;    /* what to say if it was typed, and the family drops it at every point */
} axis;

typedef LIST_OF(const axis) axis_list;

/* The values that were chosen for one axis. */
typedef LIST_OF(params) axis_values;

static inline bool axis_is_number(const axis *axis) {
    return axis->kind == AXIS_BYTES || axis->kind == AXIS_COUNT || axis->kind == AXIS_SCALE;
}

/* Appends them. */
bool axis_parse(const axis *axis, const char *text, axis_values *values, error_info *error);

/* Whether giving `given` settles the option called `option` too. */
bool axis_overrules(const axis *given, const char *option);

/* The axis's value at a point, as typed (32K) or as read (32 KiB); "" if it has none. */
const char *axis_label(const axis *axis, const params *point, bool for_reading);

#endif
