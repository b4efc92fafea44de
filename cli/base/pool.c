#include "cli/base/pool.h"

#include "datasets/support/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 }; /* which holds most lists, so that they never move */

typedef struct block {
    struct block *older;
    max_align_t items[];
} block;

static _Atomic(block *) newest;

void *pool_new(size_t count, size_t item_bytes) {
    block *fresh = array_new(1, sizeof(block) + count * item_bytes);
    fresh->older = atomic_exchange(&newest, fresh);
    return fresh->items;
}

void *pool_grow(void *items, size_t count, size_t item_bytes) {
    if (count & (count - 1) || (count > 0 && count < FIRST_CAPACITY))
        return items;
    void *larger = pool_new(max_size(2 * count, FIRST_CAPACITY), item_bytes);
    return count ? memcpy(larger, items, count * item_bytes) : larger;
}

void pool_release(void) {
    for (block *old; (old = newest); free(old))
        newest = old->older;
}
