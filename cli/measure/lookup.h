/* Bookkeeping that needs no owner: arrays, texts and hash tables from a pool, which lasts as long
 * as the command. */
#ifndef CLI_MEASURE_LOOKUP_H
#define CLI_MEASURE_LOOKUP_H

#include "datasets/support/base.h"

/* Zeroed. */
void *pool_new(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* Appends to a zero-initialised struct of `items` and `count`. Earlier items may move. */
#define APPEND(list, ...)                                                                          \
    ((list).items = pool_grow((list).items, (list).count, sizeof(__typeof__(*(list).items))),      \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
void *pool_grow(void *items, size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* For a program that runs many commands. */
void pool_release(void);

/* The pool's one copy of a text, so equal ones have equal addresses. NULL gives NULL. */
const char *intern(const char *text);
const char *interned(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* Both texts, interned, with the separator between them unless one is empty. */
const char *joined(const char *first, const char *separator, const char *second)
    __attribute__((returns_nonnull));

typedef struct {
    const char **items;
    size_t count;
} text_list;

/* A map from text to pointers. Zero-initialise it. */
typedef struct {
    struct lookup_pair *pairs;
    size_t count, capacity;
} lookup;

/* The place of the key's value, which starts as NULL. It moves when another key is added. */
void **lookup_entry(lookup *map, const char *key) __attribute__((returns_nonnull));

/* The key's value, or NULL. */
void *lookup_find(const lookup *map, const char *key);

/* For use as a set: adds the key, and says whether that is the first time. */
bool lookup_is_new(lookup *map, const char *key);

/* Only for values that need freeing. */
void lookup_free(lookup *map, void (*free_value)(void *value));

#endif
