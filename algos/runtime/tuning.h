/* The settings: every number that changes the library's speed and never its answer. */
#ifndef ALGOS_RUNTIME_TUNING_H
#define ALGOS_RUNTIME_TUNING_H

#include "algos/runtime/tuning/bfs.h"
#include "algos/runtime/tuning/crs.h"
#include "algos/runtime/tuning/device.h"
#include "algos/runtime/tuning/sort.h"

typedef struct {
    cache_sizes caches;

    /* A job that touches more bytes than this writes around the caches. */
    size_t stream_from_bytes;
    size_t huge_pages_from_bytes; /* of a workspace */
    size_t reuse_below_bytes;     /* a call that needs less takes it from malloc() */

    crs_tuning crs;
    sort_tuning sort;
    bfs_tuning bfs;
    device_tuning device;
} tuning;

/* The defaults, which are filled on the first call and never change. Only entry points fetch them,
 * and pass them down, so that a plan can have settings of its own. */
const tuning *machine_tuning(void);

static inline bool should_stream(const tuning *tuning, pb_stores stores, size_t footprint) {
    return stores == PB_STORES_AUTO ? footprint > tuning->stream_from_bytes
                                    : stores == PB_STORES_STREAMING;
}

#endif
