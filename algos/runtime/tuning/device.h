/* The OpenCL methods' settings. Those that start with gpu_ or cpu_ concern that shape of the
 * kernels. Sizes reach the kernels as definitions, when their programs are built. */
#ifndef ALGOS_RUNTIME_TUNING_DEVICE_H
#define ALGOS_RUNTIME_TUNING_DEVICE_H

#include "algos/runtime/base.h"

typedef struct {
    /* Up to this many coefficients become straight-line code. More would take the driver many
     * seconds to compile and overflow instruction caches, so they stay data. */
    size_t baked;
    size_t columns;                /* source lanes that share one Horner pass */
    size_t byte_rows, packet_rows; /* targets in registers; for more, the sources are read again */
} device_crs_limits;

typedef struct {
    device_crs_limits cpu_limits, gpu_limits;
    /* Bytes of each shard for one work-item. Prefetching pays on long runs, and short ones let
     * mid-sized inputs reach every core. */
    size_t cpu_cached_run_bytes, cpu_streamed_run_bytes;
    size_t cpu_wide_lanes; /* lanes of two registers that leave room for the arithmetic */
    size_t
        gpu_lane_registers; /* 32-bit registers for sources and sums, which bound a lane's width */
} device_crs_tuning;

typedef struct {
    /* The tile that a sorting network or a merge takes: powers of two. It has at most
     * `network_tile_bytes`, which leaves local memory for what else a kernel keeps. */
    size_t gpu_network_per_item, cpu_network_tile, network_tile_bytes;
    /* Kernels that keep little else give each work-item this many bytes of items in registers. The
     * second is for devices with 48 KiB of local memory and over a hundred registers. */
    size_t gpu_held_bytes, gpu_roomy_held_bytes;
    /* Longer radix tiles spread the cost of 256 digits and write longer runs. Shorter ones need
     * fewer registers and keep more cores busy. */
    size_t gpu_radix_per_item, gpu_radix_wide_per_item, gpu_radix_roomy_extra, cpu_radix_tile;
    size_t cpu_insertion_run;         /* keys that are sorted by insertion before merging starts */
    size_t quick_cutoff;              /* the longest range that one work-item always finishes */
    size_t cpu_quick_ranges_per_unit; /* more balance the cores, and take more parallel levels */
    size_t bubble_phases_per_look;    /* each look at the progress empties the queue */
} device_sort_tuning;

typedef struct {
    /* Mean segment lengths from which a CPU device changes its method. */
    size_t cpu_fix_from, cpu_loop_from, cpu_radix_from;
    size_t cpu_segments_per_unit; /* with fewer, sorting one to a core leaves cores idle */
    size_t cpu_radix_groups;      /* more balance uneven segments better */
    size_t cpu_insertion_below; /* shorter segments do not repay clearing and summing histograms */
    /* Up to these counts, one group for each segment beats the binned sort's launches and round
     * trip, even if one segment has all the keys. */
    size_t gpu_few_keys, gpu_few_segments;
    /* Pairs go through a network in segments of up to 2 to this power. A network moves each value
     * at every stage, and the radix sort only once in a pass. */
    size_t gpu_last_bin_of_pairs;
    size_t loop_sorts_per_wait; /* waiting keeps the driver's queue short */
} device_segsort_tuning;

typedef struct {
    /* Larger tiles spread their fixed costs, and smaller ones are shared out more evenly. */
    size_t gpu_edges_per_item, gpu_vertices_per_item;
    size_t cpu_edge_tile, cpu_vertex_tile, cpu_gather_tile;
    size_t gpu_groups_per_unit, cpu_groups_per_unit;
    /* One group runs a level of up to this many edges sooner than launches could share it out. */
    size_t gpu_thin_edges_per_item, cpu_thin_edges;
    /* A bottom-up work-item reports its work in sums of this many edges. Larger sums need fewer
     * atomics, and notice later that the level is over its budget. */
    size_t gpu_debt_quantum, cpu_debt_quantum;
    /* Steps that are launched before the host first looks at the state. A look costs a round trip,
     * and a step too many costs a launch. */
    size_t first_batch;
    size_t price_draws; /* of each kind, in the sample that prices a bottom-up level */
} device_bfs_tuning;

typedef struct {
    size_t gpu_group_size; /* a power of two, up to 256 */
    size_t cpu_index_tile; /* long enough to hide the cost of starting a work-item */
    size_t gpu_scan_per_item, cpu_scan_tile; /* the first is odd, to avoid bank conflicts */
    /* Vectors that one work-item copies. A GPU needs enough loads in flight to fill the bus, and a
     * CPU a run long enough for its prefetchers. */
    size_t gpu_copy_per_item, cpu_copy_per_item;

    device_crs_tuning crs;
    device_sort_tuning sort;
    device_segsort_tuning segsort;
    device_bfs_tuning bfs;
} device_tuning;

device_tuning default_device_tuning(void);

#endif
