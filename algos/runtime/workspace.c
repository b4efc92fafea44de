#include "algos/runtime/workspace.h"

#include <stdlib.h>
#include <sys/mman.h>

#define PAGE_BYTES (4 * KIB)
#define HUGE_PAGE_BYTES (2 * MIB)

static void *pages_new(const tuning *tuning, size_t bytes) {
    const size_t page = bytes < tuning->huge_pages_from_bytes ? PAGE_BYTES : HUGE_PAGE_BYTES;
    if (bytes > SIZE_MAX - page)
        return NULL;
    bytes = round_up(max_size(bytes, 1), page);
    void *memory = aligned_alloc(page, bytes);
    if (memory && page == HUGE_PAGE_BYTES)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void *pb_workspace_new(size_t bytes) {
    return pages_new(machine_tuning(), bytes);
}

pb_status workspace_take(workspace *space, const tuning *tuning, size_t bytes, void *given,
                         size_t given_bytes) {
    *space = (workspace){0};
    if (given && given_bytes < workspace_request(bytes))
        return PB_ERROR_BUFFER;
    if (!given)
        given = space->owned = bytes < tuning->reuse_below_bytes ? malloc(bytes + CACHE_LINE)
                                                                 : pages_new(tuning, bytes);
    if (!given)
        return PB_ERROR_MEMORY;
    space->memory = bytes ? workspace_start(given) : given;
    return PB_OK;
}

void workspace_release(const workspace *space) {
    free(space->owned);
}
