/* The scratch memory of one call: the caller's, or else allocated for it. */
#ifndef ALGOS_RUNTIME_WORKSPACE_H
#define ALGOS_RUNTIME_WORKSPACE_H

#include "algos/runtime/base.h"

typedef struct workspace {
    uint8_t *memory; /* aligned to a cache line */
    void *owned;
} workspace;

/* What to ask a caller for, so that `bytes` are left after aligning. */
static inline size_t workspace_request(size_t bytes) {
    return bytes ? bytes + CACHE_LINE : 0;
}

static inline uint8_t *workspace_start(void *given) {
    return (uint8_t *)given + -(uintptr_t)given % CACHE_LINE;
}

/* Takes `bytes` from `given`, or allocates them if that is NULL. Release it after a success. */
pb_status workspace_take(workspace *space, size_t bytes, void *given, size_t given_bytes);
void workspace_release(const workspace *space);

#endif
