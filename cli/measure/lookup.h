/* A hash table from text to pointers, and a pool of texts that is built on it. */
#ifndef CLI_MEASURE_LOOKUP_H
#define CLI_MEASURE_LOOKUP_H

#include "datasets/support/base.h"

/* Zero-initialise it. */
typedef struct {
    struct lookup_pair *pairs;
    size_t count, capacity;
} lookup;

/* The place of the key's value, which starts as NULL. It moves when another key is added. The key
 * is copied. */
void **lookup_entry(lookup *map, const char *key) __attribute__((returns_nonnull));

/* The key's value, or NULL. */
void *lookup_find(const lookup *map, const char *key);

/* For use as a set: adds the key, and says whether that is the first time. */
bool lookup_is_new(lookup *map, const char *key);

/* `free_value` may be NULL. */
void lookup_free(lookup *map, void (*free_value)(void *value));

/* The pool's one copy of a text, which lasts as long as the program. So names, labels and keys can
 * be passed around like numbers, with no owner. */
const char *intern(const char *text); /* NULL gives NULL */
const char *interned(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* Both texts, interned, with the separator between them unless one is empty. */
const char *joined(const char *first, const char *separator, const char *second)
    __attribute__((returns_nonnull));

/* Zero-initialise it, and free the items. */
typedef struct {
    const char **items;
    size_t count;
} text_list;

/* Appends the text, interned. */
void texts_add(text_list *list, const char *text);

#endif
