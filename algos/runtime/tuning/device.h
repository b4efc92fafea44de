/* The OpenCL methods' settings, which the tables in ocl_*.c describe. Those that start with gpu_ or
 * cpu_ concern that shape of the kernels. They are wishes: the host's code holds each to what the
 * device allows, and hands it to the kernels as a definition when their program is built. */
#ifndef ALGOS_RUNTIME_TUNING_DEVICE_H
#define ALGOS_RUNTIME_TUNING_DEVICE_H

#include "algos/runtime/base.h"

#define GROUP_SIZES POWER_OF_TWO(32, 2048)
#define DIGIT_WIDTHS WHOLE(4, 11)
/* Kernels count in 32 bits, and the largest count leaves only 2^20 for a last tile's overhang. */
#define CPU_TILES(least) WHOLE(least, 256 * KIB)

typedef struct {
    size_t gpu_group_size, gpu_vectors_per_item;
    size_t cpu_run_bytes, cpu_stream_from_bytes;
} device_copy_tuning;

typedef struct {
    size_t gpu_group_size, gpu_lane_bytes, gpu_lane_registers;
    size_t gpu_columns, gpu_byte_rows, gpu_packet_rows, gpu_baked_coefficients;
    size_t cpu_columns, cpu_byte_rows, cpu_packet_rows, cpu_baked_coefficients;
    size_t cpu_cached_run_bytes, cpu_streamed_run_bytes, cpu_stream_from_bytes;
    size_t cpu_prefetch_bytes, cpu_packet_prefetch_bytes, cpu_wide_lanes;
} device_crs_tuning;

typedef struct {
    size_t gpu_per_item, cpu_tile;
} device_scan_tuning;

/* The radix sort that takes the whole device. */
typedef struct {
    size_t gpu_group_size, gpu_digit_bits;
    size_t gpu_keys_per_item, gpu_pairs_per_item, gpu_wide_keys_per_item, gpu_wide_pairs_per_item;
    size_t cpu_digit_bits, cpu_tile;
} device_radix_tuning;

typedef struct {
    device_radix_tuning radix;
    device_scan_tuning scan;
    struct {
        size_t gpu_group_size, gpu_bytes_per_item, cpu_tile;
    } bitonic;
    struct {
        size_t gpu_group_size, gpu_merge_per_item, cpu_merge_tile, cpu_insertion_run;
        size_t quick_cutoff, cpu_quick_ranges_per_unit, bubble_phases_per_look;
    } classic;
    size_t cpu_index_tile;
} device_sort_tuning;

typedef struct {
    struct {
        size_t gpu_group_size, gpu_tile_bytes, cpu_tile;
        size_t gpu_shortest, gpu_longest, gpu_longest_pairs;
    } bins;
    struct {
        size_t gpu_group_size, gpu_tile_bytes, gpu_digit_bits;
        size_t cpu_digit_bits, cpu_groups, cpu_insertion_below;
    } group_radix;
    device_radix_tuning radix;
    device_scan_tuning scan;
    struct {
        size_t gpu_group_size, gpu_per_item, cpu_tile;
    } merge;
    size_t gpu_few_keys, gpu_few_segments;
    size_t cpu_radix_from, cpu_segments_per_unit, cpu_fix_from, cpu_loop_from;
    size_t cpu_index_tile, loop_sorts_per_wait;
} device_segsort_tuning;

typedef struct {
    size_t gpu_group_size, gpu_groups_per_unit, gpu_edges_per_item, gpu_vertices_per_item;
    size_t gpu_thin_edges_per_item, gpu_team_size, gpu_debt_quantum;
    size_t cpu_groups_per_unit, cpu_edge_tile, cpu_vertex_tile, cpu_gather_tile, cpu_index_tile;
    size_t cpu_thin_edges, cpu_debt_quantum, cpu_lists_ahead, cpu_misses_ahead;
    size_t bottom_up_edge_share, bottom_up_vertex_share, vertex_cost, words_per_frontier_vertex;
    size_t safe_price, price_draws, first_batch, largest_batch;
} device_bfs_tuning;

enum { DEVICE_BFS_MAX_BATCH = 512 };

typedef struct {
    device_copy_tuning copy;
    device_crs_tuning crs;
    device_sort_tuning sort;
    device_segsort_tuning segsort;
    device_bfs_tuning bfs;
} device_tuning;

#endif
