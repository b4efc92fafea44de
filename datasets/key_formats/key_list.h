/* How to read a file of keys, and what comes of it. */
#ifndef DATASETS_KEY_FORMATS_KEY_LIST_H
#define DATASETS_KEY_FORMATS_KEY_LIST_H

#include "datasets/input/lines.h"
#include "datasets/key_type.h"

extern const char *const key_type_names[]; /* by pb_type, then NULL */

typedef enum { KEYS_DETECT, KEYS_TEXT, KEYS_RAW, KEYS_NPY, KEYS_SOSD, KEYS_PBBS } key_file_format;
extern const char *const key_format_names[]; /* from KEYS_TEXT on, then NULL */

typedef struct {
    pb_type type; /* unless the file declares its own */
    text_reading text;
    bool skips_missing;
    bool segmented;  /* each line, or row of an array, is a segment */
    bool type_given; /* so a file that declares another type is refused */
    key_file_format format;
    const char *column; /* by name, or by number from 1; or NULL */
} key_reading;

typedef struct {
    pb_type type;
    void *keys;
    size_t count;
    uint64_t *offsets; /* segments + 1 of them, if segmented */
    size_t segments;
    char *description; /* one line: what was read, and what was assumed */
} key_list;

#endif
