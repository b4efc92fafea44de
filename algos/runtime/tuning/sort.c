#include "algos/runtime/tuning/setting.h"

sort_tuning default_sort_tuning(const cache_sizes *caches) {
    sort_tuning sort = {0};
    sort.partition_cycles = 6;
    sort.compare_cycles = 1.25F;
    sort.line_cycles = 10;
    sort.count_cycles = 3.5F;
    sort.bin_cycles = 4.25F;
    sort.counted_bin_cycles = 8.5F;
    sort.radix_cycles = 11;
    /* A large L2 holds the lines that a scatter has prefetched, which then beats streaming them,
     * and must hold the bins, which take half as much again as their input. A small one comes with
     * a quick L3, into which the bins may spill. */
    sort.stream_from_bytes = has_large_l2(caches) ? SIZE_MAX : caches->last_bytes;
    sort.bin_bytes = has_large_l2(caches) ? caches->l2_bytes / 2 : caches->l2_bytes * 2;
    sort.sample_from = 4096;
    sort.tally_from = 1024;
    /* Such a scan is so quick in cache that prefetching takes a third of its time. */
    sort.scan_prefetch_from_bytes = 512 * KIB;
    sort.wide_digits_from = 4096;
    sort.easy_bins = 1024;
    sort.counted_bin_items = 16;
    sort.decode_within_bytes = caches->l2_bytes / 4;
    sort.uneven_bucket_factor = 4;
    sort.bitonic_chunks_per_thread = 4;
    sort.quick_pieces_per_thread = 8;
    sort.segment_batches_per_thread = 32;
    sort.lightest_segment_batch = 8192;
    sort.items_per_thread = 8192;
    sort.team_from = 65536;
    sort.team_scan_from_bytes = caches->last_bytes / 2;
    sort.team_from_vectors = 6144;
    sort.copy_items_per_thread = 32768;
    sort.phase_items_per_thread = 2048;
    sort.rank_items_per_thread = 64;
#if defined(__x86_64__)
    /* Intel's cores have one port for a 512-bit minimum or maximum, and two for logic. */
    sort.max_by_xor = __builtin_cpu_is("intel");
#endif

    sort.segsort_radix_from = 32;
    return sort;
}

const setting sort_settings[] = {
    {0},
};
