#include "algos/runtime/tuning.h"

#include <pthread.h>
#include <stdatomic.h>

static tuning machine;

static void tune_memory(void) {
    /* Streaming stores save reading each line before it is overwritten, but cost up to 3x while the
     * job would have stayed in cache. Other cores share that cache, so a job counts on half. */
    machine.stream_from_bytes = machine.caches.last_bytes / 2;
    /* From here, contiguous physical memory fills the L2 cache evenly. Below, rounding up to a huge
     * page would only waste memory. */
    machine.huge_pages_from_bytes = 256 * KIB;
    /* malloc() reuses smaller blocks from call to call, which saves more than huge pages would. */
    machine.reuse_below_bytes = 8 * MIB;
}

static void fill_tuning(void) {
    machine.caches = read_cache_sizes();
    tune_memory();
    machine.crs = default_crs_tuning(&machine.caches);
    machine.sort = default_sort_tuning(&machine.caches);
    machine.bfs = default_bfs_tuning(&machine.caches);
    machine.device = default_device_tuning();
}

const tuning *machine_tuning(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_bool is_filled; /* spares a sort of a few keys the call */
    if (!atomic_load_explicit(&is_filled, memory_order_acquire)) {
        pthread_once(&once, fill_tuning);
        atomic_store_explicit(&is_filled, true, memory_order_release);
    }
    return &machine;
}
