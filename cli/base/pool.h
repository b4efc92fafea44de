/* All bookkeeping comes from one pool, which lasts as long as the command. So lists, texts and hash
 * tables have no owner, and only large buffers are ever freed. */
#ifndef CLI_BASE_POOL_H
#define CLI_BASE_POOL_H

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

/* For lookup_release(). */
void pool_release(void);

#endif
