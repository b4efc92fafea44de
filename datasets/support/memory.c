#include "datasets/support/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#define PAGE_BYTES (4 * KIB)
#define HUGE_PAGE_BYTES (2 * MIB)
/* From here, contiguous physical memory fills the L2 cache evenly, which steadies timings. Below,
 * rounding up to a huge page would only waste memory. */
#define HUGE_PAGES_FROM (256 * KIB)

void *buffer_new(size_t bytes, error_info *error) {
    const size_t page = bytes >= HUGE_PAGES_FROM ? HUGE_PAGE_BYTES : PAGE_BYTES;
    const size_t rounded = round_up(max_size(bytes, 1), page);
    void *buffer = rounded >= bytes ? aligned_alloc(page, rounded) : NULL;
    if (!buffer) {
        error_set(error, ERROR_CAPACITY, "out of memory allocating %zu bytes", bytes);
        return NULL;
    }
    if (page == HUGE_PAGE_BYTES)
        madvise(buffer, rounded, MADV_HUGEPAGE);
    return buffer;
}

void *must(void *allocation) {
    if (!allocation) {
        fputs("pbench: out of memory\n", stderr);
        exit(1);
    }
    return allocation;
}

void *array_new(size_t count, size_t item_bytes) {
    return must(calloc(max_size(count, 1), item_bytes));
}

void *array_grow(void *items, size_t count, size_t item_bytes) {
    const bool full = (count & (count - 1)) == 0;
    return must(full ? reallocarray(items, max_size(2 * count, 1), item_bytes) : items);
}
