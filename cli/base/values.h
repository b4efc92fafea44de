/* Option values as people type them: lists, names, sizes and ranges. Errors are ERROR_INPUT. */
#ifndef CLI_BASE_VALUES_H
#define CLI_BASE_VALUES_H

#include "cli/base/lookup.h"
#include "datasets/support/error.h"

/* A comma list, split and trimmed. It fails on an empty item. */
bool list_split(const char *text, text_list *list, error_info *error);

/* Appends the parts that lie between the separators, as they are. */
void list_add_parts(text_list *list, const char *text, const char *separator);

/* Finds `name` among NULL-terminated `names`, in any letter case, or suggests the nearest. `what`
 * says what they are, such as "back end". */
bool parse_name(const char *name, const char *const *names, const char *what, size_t *index,
                error_info *error);

/* The place of `name` among NULL-terminated `names`, spelt exactly so; or else that of the NULL. */
size_t name_index(const char *name, const char *const *names);

/* The one of NULL-terminated `names` that takes the fewest edits to reach; NULL if there is none.
 */
const char *nearest_name(const char *name, const char *const *names);

typedef struct {
    uint64_t min, max;
} bounds;

/* Decimal digits only. */
bool parse_integer(const char *text, bounds allowed, uint64_t *value, error_info *error);

/* A number with an optional K, M, G or T, which are powers of 1024: 4096, 32k, "32 KiB", 1.5M. */
bool parse_quantity(const char *text, bounds allowed, uint64_t *value, error_info *error);

bool parse_seconds(const char *text, double *seconds, error_info *error);

typedef LIST_OF(uint64_t) quantity_list;

/* A comma list of quantities and ranges, FIRST..LAST[:FACTOR], without repeats. */
bool parse_quantities(const char *text, bounds allowed, quantity_list *list, error_info *error);

/* The same, but ranges add: FIRST..LAST[:STEP]. */
bool parse_scales(const char *text, bounds allowed, quantity_list *list, error_info *error);

/* The shortest exact form that parse_quantity() reads back: 1000, 32K, 1536K. */
const char *format_quantity(uint64_t value);

/* Rounded, for reading: 1000 B, 32 KiB, 1.5 MiB. */
const char *format_bytes(uint64_t bytes);

#endif
