/* The sorts' settings. host_sort.c says what each one means. */
#ifndef ALGOS_RUNTIME_TUNING_SORT_H
#define ALGOS_RUNTIME_TUNING_SORT_H

#include "algos/runtime/base.h"

typedef struct {
    float partition_cycles, compare_cycles, line_cycles;
    float count_cycles, bin_cycles, counted_bin_cycles, radix_cycles;
    float team_from_vectors;

    size_t stream_from_bytes, bin_bytes, decode_within_bytes;
    size_t partition_prefetch_bytes, scan_prefetch_bytes, scan_prefetch_from_bytes;
    size_t sample_from, tally_from;
    size_t easy_bins, counted_bin_items;
    size_t max_by_xor;
    size_t lsd_from, lsd_wide_digits_from;

    size_t items_per_thread, copy_items_per_thread, phase_items_per_thread, rank_items_per_thread;
    size_t team_from, team_scan_from_bytes, lsd_bytes_per_thread;
    size_t uneven_bucket_factor, bitonic_chunks_per_thread, quick_pieces_per_thread;
} sort_tuning;

#endif
