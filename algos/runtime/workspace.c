#include "algos/runtime/workspace.h"

#include <stdlib.h>
#include <sys/mman.h>

#define PAGE_BYTES (4 * KIB)
#define HUGE_PAGE_BYTES (2 * MIB)

/* From here, contiguous physical memory fills the L2 cache evenly. Below, rounding up to a huge
 * page would only waste memory. */
#define HUGE_PAGES_FROM_BYTES (256 * KIB)
/* malloc() reuses smaller blocks from call to call, which saves more than huge pages would. */
#define REUSE_BELOW_BYTES (8 * MIB)

void *pb_workspace_new(size_t bytes) {
    const size_t page = bytes < HUGE_PAGES_FROM_BYTES ? PAGE_BYTES : HUGE_PAGE_BYTES;
    if (bytes > SIZE_MAX - page)
        return NULL;
    bytes = round_up(max_size(bytes, 1), page);
    void *memory = aligned_alloc(page, bytes);
    if (memory && page == HUGE_PAGE_BYTES)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

pb_status workspace_take(workspace *space, size_t bytes, void *given, size_t given_bytes) {
    *space = (workspace){0};
    if (given && given_bytes < workspace_request(bytes))
        return PB_ERROR_BUFFER;
    if (!given)
        given = space->owned =
            bytes < REUSE_BELOW_BYTES ? malloc(bytes + CACHE_LINE) : pb_workspace_new(bytes);
    if (!given)
        return PB_ERROR_MEMORY;
    space->memory = bytes ? workspace_start(given) : given;
    return PB_OK;
}

void workspace_release(const workspace *space) {
    free(space->owned);
}
