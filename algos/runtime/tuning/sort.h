/* The sorts' settings. */
#ifndef ALGOS_RUNTIME_TUNING_SORT_H
#define ALGOS_RUNTIME_TUNING_SORT_H

#include "algos/runtime/caches.h"

typedef struct {
    /* The hybrid sort's prices, in cycles. What matters is how they compare. */
    float partition_cycles, compare_cycles; /* for a vector */
    float line_cycles;                      /* for a line from beyond L2 */
                                            /* for an item */
    float count_cycles, bin_cycles, counted_bin_cycles, radix_cycles;
    size_t stream_from_bytes;        /* a scatter of more writes around the caches */
    size_t bin_bytes;                /* the most input that goes to bins in one pass */
    size_t sample_from;              /* items that repay a sample */
    size_t tally_from;               /* the same, if keys are seen to repeat */
    size_t scan_prefetch_from_bytes; /* of a scan that only compares */
    size_t wide_digits_from;         /* items that repay clearing and summing larger histograms */
    size_t easy_bins; /* beyond this many, a larger network costs less than the misses */
    /* Items that repay waking a thread for a pass, and a team for the hybrid sort. */
    size_t items_per_thread, team_from;
    /* Laborious input repays a team sooner, once it fills this many vectors. */
    float team_from_vectors;
    /* The same for a mere copy, for a sort with a barrier in every phase, and for rank sort. */
    size_t copy_items_per_thread, phase_items_per_thread, rank_items_per_thread;
    bool max_by_xor; /* a ^ b ^ minimum is quicker than a 512-bit maximum */

    /* Fewer keys are sorted by comparison, which costs less than a radix sort's histograms. */
    size_t segsort_radix_from;
} sort_tuning;

sort_tuning default_sort_tuning(const cache_sizes *caches);

#endif
