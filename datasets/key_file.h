/* Keys from a file: raw little-endian ones if its name ends in .bin, and otherwise text. */
#ifndef DATASETS_KEY_FILE_H
#define DATASETS_KEY_FILE_H

#include "datasets/key_type.h"
#include "datasets/lines.h"

extern const char *const key_type_names[]; /* by key_type, then NULL */

typedef struct {
    key_type type;
    header_rule header;
    bool segmented; /* one segment to a line, and not one key */
} key_format;

typedef struct {
    void *keys;
    size_t count;
    uint64_t *offsets; /* segments + 1 of them, if segmented */
    size_t segments;
    size_t header_line; /* the last line dropped as a header, or 0 */
    bool numbered;      /* whether a column of row numbers was dropped too */
} key_list;

/* Errors name the file, the line and the token. Free the list either way. */
bool keys_read(key_list *list, const char *path, key_format format, pb_error *error);
bool keys_parse(key_list *list, const char *text, key_format format, pb_error *error);
void keys_free(key_list *list);

bool keys_file_is_raw(const char *path);

/* Without reading the file. */
bool keys_count_raw(const char *path, key_type type, size_t *count, pb_error *error);

#endif
