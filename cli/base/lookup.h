/* Texts in the pool, lists of them, and hash tables that go by them. */
#ifndef CLI_BASE_LOOKUP_H
#define CLI_BASE_LOOKUP_H

#include "cli/base/pool.h"

/* The pool's one copy of a text, so equal ones have equal addresses. NULL gives NULL. */
const char *intern(const char *text);
const char *interned(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* The same for a text from the heap, which it frees. */
const char *intern_owned(char *text) __attribute__((returns_nonnull));

/* Both texts, interned, with the separator between them unless one is empty. */
const char *joined(const char *first, const char *separator, const char *second)
    __attribute__((returns_nonnull));

/* As in "1 case" and "2 cases". */
const char *counted(size_t count, const char *noun) __attribute__((returns_nonnull));

typedef LIST_OF(const char *) text_list;

#define KEYS(...)                                                                                  \
    ((text_list){(const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__}))})
#define NO_KEYS ((text_list){0})

/* A text that is NULL is in no list. */
bool keys_have(text_list keys, const char *key);
#define IS_ONE_OF(text, ...) keys_have(KEYS(__VA_ARGS__), text)

/* A new list of both lists' keys, each once, but for `except`, which may be NULL. */
text_list keys_join(text_list first, text_list second, const char *except);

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

/* The key's value. If it has none yet, it gets this one. */
void *lookup_default(lookup *map, const char *key, const void *value);

/* Empties the whole pool, for a program that runs many commands. */
void lookup_release(void);

#endif
