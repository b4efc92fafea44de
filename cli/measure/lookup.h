/* All bookkeeping comes from one pool, which lasts as long as the command. So lists, texts and hash
 * tables have no owner, and only large buffers are ever freed. */
#ifndef CLI_MEASURE_LOOKUP_H
#define CLI_MEASURE_LOOKUP_H

#include "datasets/support/base.h"

/* Zeroed. */
void *pool_new(size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* A copy of a struct. */
#define POOLED(...)                                                                                \
    __builtin_memcpy(pool_new(1, sizeof(__VA_ARGS__)), &(__VA_ARGS__), sizeof(__VA_ARGS__))

/* Zero-initialise it. The macros below take any struct that has these two members. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

/* Earlier items may move. To append to a literal or to a second list, take a COPY_OF() it. */
#define APPEND(list, ...)                                                                          \
    ((list).items = pool_grow((list).items, (list).count, sizeof(__typeof__(*(list).items))),      \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
void *pool_grow(void *items, size_t count, size_t item_bytes) __attribute__((returns_nonnull));

/* Each item's address, or each item. The list is evaluated once. */
#define FOR_EACH_REF(item, list)                                                                   \
    WITH_LIST(all_##item, list)                                                                    \
    for (__typeof__(*all_##item.items) *item = all_##item.items; IS_IN(all_##item, item); item++)
#define FOR_EACH(item, list)                                                                       \
    WITH_LIST(all_##item, list)                                                                    \
    for (__typeof__(*all_##item.items) item, *at_##item = all_##item.items;                        \
         IS_IN(all_##item, at_##item) && (item = *at_##item, true); at_##item++)
#define WITH_LIST(name, list)                                                                      \
    for (__typeof__(list) name = (list), *once_##name = &name; once_##name; once_##name = NULL)
#define IS_IN(list, at) ((list).count && (at) < (list).items + (list).count)

/* A new list of the items that meet the condition. */
#define WHERE(item, list, ...)                                                                     \
    ({                                                                                             \
        __typeof__((void)0, list) kept_##item = {0};                                               \
        FOR_EACH (item, list) {                                                                    \
            if (__VA_ARGS__)                                                                       \
                APPEND(kept_##item, item);                                                         \
        }                                                                                          \
        kept_##item;                                                                               \
    })
#define COPY_OF(list) WHERE(copied, list, true)

/* For a program that runs many commands. */
void pool_release(void);

/* The pool's one copy of a text, so equal ones have equal addresses. NULL gives NULL. */
const char *intern(const char *text);
const char *interned(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

/* The same for a text from the heap, which it frees. */
const char *intern_owned(char *text) __attribute__((returns_nonnull));

/* Both texts, interned, with the separator between them unless one is empty. */
const char *joined(const char *first, const char *separator, const char *second)
    __attribute__((returns_nonnull));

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

#endif
