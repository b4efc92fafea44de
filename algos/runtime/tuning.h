/* Every cache size and crossover that the library's choices depend on. Sizes that a kernel needs at
 * compile time, such as those of its register tiles, stay beside that kernel. */
#ifndef ALGOS_RUNTIME_TUNING_H
#define ALGOS_RUNTIME_TUNING_H

#include "algos/runtime/base.h"

typedef struct {
    size_t reported_cache_bytes[3]; /* by level, from 1; 0 where the system does not say */
    /* As one core sees them, or else typical sizes. */
    size_t l1_bytes, l2_bytes, last_cache_bytes;

    /* A job that touches more bytes than this writes around the caches. */
    size_t stream_from_bytes;

    /* With several passes, the coder finishes this much source data before it starts on more. */
    size_t crs_block_bytes;
    size_t crs_prefetch_bytes;     /* ahead in each shard */
    size_t crs_far_prefetch_bytes; /* the same, in a stripe that outgrows L2 */
    size_t crs_stream_from_bytes;
    size_t crs_bytes_per_thread; /* of source data, to repay waking a thread */

    /* The hybrid sort's prices, in cycles. What matters is how they compare. */
    float sort_partition_cycles, sort_compare_cycles;            /* for a vector */
    float sort_line_cycles;                                      /* for a line from beyond L2 */
    float sort_count_cycles, sort_bin_cycles, sort_radix_cycles; /* for an item */
    size_t sort_stream_from_bytes; /* a scatter of more writes around the caches */
    size_t sort_bin_bytes;         /* the most input that goes to bins in one pass */
    size_t sort_sample_from;       /* items that repay a sample */
    /* Items that repay waking a thread for a pass, and a team for the hybrid sort. */
    size_t sort_items_per_thread, sort_team_from;
    bool sort_max_by_xor; /* a ^ b ^ minimum is quicker than a 512-bit maximum */

    /* A level with fewer edges is over before more threads have woken. */
    size_t bfs_parallel_edges;
    size_t bfs_parallel_vertices; /* of a thin level, to repay a barrier */
    /* A growing frontier turns bottom-up once it has this share of the unexplored edges, and turns
     * back when it has shrunk below this share of the vertices. Both are divisors. */
    size_t bfs_bottom_up_edge_share, bfs_top_down_vertex_share;

    /* Mean segment lengths from which a CPU device changes its method of segmented sorting. */
    size_t cpu_device_fix_from, cpu_device_loop_from, cpu_device_radix_from;
} tuning;

/* It is filled on the first call, and never changes after that. */
const tuning *machine_tuning(void);

static inline bool should_stream(pb_stores stores, size_t footprint) {
    return stores == PB_STORES_AUTO ? footprint > machine_tuning()->stream_from_bytes
                                    : stores == PB_STORES_STREAMING;
}

#endif
