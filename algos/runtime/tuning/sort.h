/* The sorts' settings. */
#ifndef ALGOS_RUNTIME_TUNING_SORT_H
#define ALGOS_RUNTIME_TUNING_SORT_H

#include "algos/runtime/caches.h"

typedef struct {
    /* The hybrid sort's prices, in cycles. Only their ratios matter. */
    float partition_cycles, compare_cycles; /* for a vector */
    float line_cycles;                      /* for a cache line from beyond L2 */
    float count_cycles, bin_cycles, counted_bin_cycles, radix_cycles; /* for an item */

    size_t stream_from_bytes;   /* a larger scatter writes around the caches */
    size_t bin_bytes;           /* the most input that goes to bins in one pass */
    size_t decode_within_bytes; /* a piece this small is still in the cache once it is sorted */
    size_t scan_prefetch_from_bytes; /* a smaller scan is faster without prefetching */
    size_t sample_from;              /* shorter pieces are not worth a sample */
    size_t tally_from;               /* the same, for pieces whose keys are seen to repeat */
    size_t wide_digits_from; /* fewer items are not worth clearing and summing large histograms */
    size_t easy_bins;        /* with more bins, the misses cost more than a larger network */
    size_t
        counted_bin_items; /* on average; fewer fill the networks better, but need more counters */
    bool max_by_xor;       /* a ^ b ^ minimum is quicker than a 512-bit maximum */

    /* The items that make a thread worth waking: for a pass, for a mere copy, for a sort with a
     * barrier in every phase, and for rank sort. */
    size_t items_per_thread, copy_items_per_thread, phase_items_per_thread, rank_items_per_thread;
    /* The hybrid sort starts a team for so many items, or for as few as fill so many vectors if
     * their keys seldom repeat. Input that is in order or has few keys needs little more than a
     * scan, which other threads only speed up once it is too large for the caller's caches. */
    size_t team_from, team_scan_from_bytes;
    float team_from_vectors;
    /* More of each of these share the work more evenly, and cost more to hand out. */
    size_t uneven_bucket_factor, bitonic_chunks_per_thread, quick_pieces_per_thread;
    size_t segment_batches_per_thread;
    size_t lightest_segment_batch; /* in items and segments; it costs two binary searches */

    /* Shorter segments are sorted by comparison, which costs less than a radix sort's histograms.
     */
    size_t segsort_radix_from;
} sort_tuning;

sort_tuning default_sort_tuning(const cache_sizes *caches);

#endif
