/* The settings: every number that changes the library's speed and never its answer. The table in
 * tuning/setting.h says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_H
#define ALGOS_RUNTIME_TUNING_H

#include "algos/runtime/tuning/bfs.h"
#include "algos/runtime/tuning/copy.h"
#include "algos/runtime/tuning/crs.h"
#include "algos/runtime/tuning/device.h"
#include "algos/runtime/tuning/segsort.h"
#include "algos/runtime/tuning/sort.h"

typedef struct {
    cache_sizes caches;
    copy_tuning copy;
    crs_tuning crs;
    sort_tuning sort;
    segsort_tuning segsort;
    bfs_tuning bfs;
    device_tuning ocl;
} tuning;

/* The defaults, which are filled on the first call and never change. Only entry points fetch them,
 * and pass them down, so that a plan can have settings of its own. */
const tuning *machine_tuning(void);

static inline bool should_stream(size_t stream_from_bytes, pb_stores stores, size_t footprint) {
    return stores == PB_STORES_AUTO ? footprint > stream_from_bytes : stores == PB_STORES_STREAMING;
}

#endif
