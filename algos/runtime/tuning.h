/* Every cache size and crossover that the library's choices depend on. Sizes that a kernel needs at
 * compile time, such as those of its tiles and its innermost loop, stay beside that kernel. */
#ifndef ALGOS_RUNTIME_TUNING_H
#define ALGOS_RUNTIME_TUNING_H

#include "algos/runtime/base.h"

typedef struct {
    size_t reported_cache_bytes[3]; /* by level, from 1; 0 where the system does not say */
    /* As one core sees them, or else typical sizes. */
    size_t l1_bytes, l2_bytes, last_cache_bytes;

    /* A job that touches more bytes than this writes around the caches. */
    size_t stream_from_bytes;
    size_t huge_pages_from_bytes; /* of a workspace */
    size_t reuse_below_bytes;     /* a call that needs less takes it from malloc() */

    /* With several passes, the coder finishes this much source data before it starts on more. */
    size_t crs_block_bytes;
    size_t crs_prefetch_bytes; /* ahead in each shard, as far as L1 has room for */
    /* The same for byte-wise coding, in a stripe that fits L2 and in one that does not. */
    size_t crs_near_prefetch_bytes, crs_far_prefetch_bytes;
    size_t crs_stream_from_bytes;
    size_t crs_bytes_per_thread; /* of source data, to repay waking a thread */

    /* The hybrid sort's prices, in cycles. What matters is how they compare. */
    float sort_partition_cycles, sort_compare_cycles; /* for a vector */
    float sort_line_cycles;                           /* for a line from beyond L2 */
                                                      /* for an item */
    float sort_count_cycles, sort_bin_cycles, sort_counted_bin_cycles, sort_radix_cycles;
    size_t sort_stream_from_bytes;        /* a scatter of more writes around the caches */
    size_t sort_bin_bytes;                /* the most input that goes to bins in one pass */
    size_t sort_sample_from;              /* items that repay a sample */
    size_t sort_tally_from;               /* the same, if keys are seen to repeat */
    size_t sort_scan_prefetch_from_bytes; /* of a scan that only compares */
    size_t sort_wide_digits_from; /* items that repay clearing and summing larger histograms */
    size_t sort_easy_bins; /* beyond this many, a larger network costs less than the misses */
    /* Items that repay waking a thread for a pass, and a team for the hybrid sort. */
    size_t sort_items_per_thread, sort_team_from;
    /* Laborious input repays a team sooner, once it fills this many vectors. */
    float sort_team_from_vectors;
    /* The same for a mere copy, for a sort with a barrier in every phase, and for rank sort. */
    size_t sort_copy_items_per_thread, sort_phase_items_per_thread, sort_rank_items_per_thread;
    bool sort_max_by_xor; /* a ^ b ^ minimum is quicker than a 512-bit maximum */

    /* Fewer keys are sorted by comparison, which costs less than a radix sort's histograms. */
    size_t segsort_radix_from;

    /* A level with fewer edges is over before more threads have woken. Threads short of a full team
     * save less of a level, so they share only larger ones. */
    size_t bfs_parallel_edges, bfs_full_team;
    size_t bfs_parallel_vertices;   /* of a thin level, to repay a barrier */
    size_t bfs_vertices_per_thread; /* fewer are not worth fetching from another thread's cache */
    size_t bfs_shared_count_from;   /* vertices, whose degrees take longer to read than a barrier */
    size_t bfs_gather_from;         /* unvisited vertices to a word that repay trying all 64 */
    size_t bfs_early_share; /* a level is early until this share of the vertices is reached */
    /* A growing frontier turns bottom-up once its edges are this share of the unexplored ones, and
     * this share of the vertices. Both are divisors. */
    size_t bfs_bottom_up_edge_share, bfs_bottom_up_vertex_share;
    size_t bfs_edges_per_vertex; /* reading so many takes as long as finding one vertex top-down */
    /* A bottom-up level skips this many finished words in the time of one top-down vertex. */
    size_t bfs_words_per_frontier_vertex;

    /* Mean segment lengths from which a CPU device changes its method of segmented sorting. */
    size_t cpu_device_fix_from, cpu_device_loop_from, cpu_device_radix_from;
    size_t cpu_device_segments_per_unit; /* with fewer, sorting one to a core leaves cores idle */
    /* Up to here, a group for each segment is done before the binned sort's launches and round
     * trip, even if one segment has all the keys. */
    size_t gpu_few_keys, gpu_few_segments;
} tuning;

/* It is filled on the first call, and never changes after that. */
const tuning *machine_tuning(void);

static inline bool should_stream(pb_stores stores, size_t footprint) {
    return stores == PB_STORES_AUTO ? footprint > machine_tuning()->stream_from_bytes
                                    : stores == PB_STORES_STREAMING;
}

#endif
