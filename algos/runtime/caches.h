/* The data caches, as one core sees them. */
#ifndef ALGOS_RUNTIME_CACHES_H
#define ALGOS_RUNTIME_CACHES_H

#include "algos/runtime/base.h"

typedef struct {
    size_t reported_bytes[3];              /* by level, from 1; 0 where the system does not say */
    size_t l1_bytes, l2_bytes, last_bytes; /* those, or else typical sizes */
} cache_sizes;

cache_sizes read_cache_sizes(void);

static inline bool has_large_l2(const cache_sizes *caches) {
    return caches->l2_bytes >= MIB;
}

#endif
