#include "algos/runtime/tuning/device.h"

static const device_crs_tuning crs = {
    .cpu_limits = {.baked = 192, .columns = 16, .byte_rows = 8, .packet_rows = 4},
    .gpu_limits = {.baked = 512, .columns = 32, .byte_rows = 16, .packet_rows = 10},
    .cpu_cached_run_bytes = 4 * KIB,
    .cpu_streamed_run_bytes = 64 * KIB,
    .cpu_wide_lanes = 6, /* among 16 registers */
    .gpu_lane_registers = 96,
};

static const device_sort_tuning sort = {
    .gpu_network_per_item = 8,
    .cpu_network_tile = 2048,
    .network_tile_bytes = 16 * KIB, /* half of a GPU's guaranteed 32 KiB, and within a CPU's L1 */
    .gpu_held_bytes = 64,
    .gpu_roomy_held_bytes = 128,
    .gpu_radix_per_item = 16,
    .gpu_radix_wide_per_item = 8,
    .gpu_radix_roomy_extra = 8,
    .cpu_radix_tile = 32768,
    .cpu_insertion_run = 16,
    .quick_cutoff = 16,
    .cpu_quick_ranges_per_unit = 4,
    .bubble_phases_per_look = 256,
};

static const device_segsort_tuning segsort = {
    .cpu_fix_from = 2049,     /* longer than the longest bin */
    .cpu_loop_from = 1 << 18, /* a radix sort repays its launches for every segment */
    .cpu_radix_from = 256,
    .cpu_segments_per_unit = 4,
    .cpu_radix_groups = 1024,
    .cpu_insertion_below = 48,
    .gpu_few_keys = 16384,
    .gpu_few_segments = 256,
    .gpu_last_bin_of_pairs = 10,
    .loop_sorts_per_wait = 64,
};

static const device_bfs_tuning bfs = {
    .gpu_edges_per_item = 8,
    .gpu_vertices_per_item = 8,
    .cpu_edge_tile = 8192,
    .cpu_vertex_tile = 2048,
    .cpu_gather_tile = 64,
    .gpu_groups_per_unit = 8,
    .cpu_groups_per_unit = 16,
    .gpu_thin_edges_per_item = 16,
    .cpu_thin_edges = 32768,
    .gpu_debt_quantum = 128,
    .cpu_debt_quantum = 1024,
    .first_batch = 11, /* a scale-free graph seldom needs more */
    .price_draws = 64,
};

device_tuning default_device_tuning(void) {
    return (device_tuning){
        .gpu_group_size = 256, /* the largest that every current GPU accepts */
        .cpu_index_tile = 2048,
        .gpu_scan_per_item = 7,
        .cpu_scan_tile = 32768,
        .gpu_copy_per_item = 4,
        .cpu_copy_per_item = 1024,
        .crs = crs,
        .sort = sort,
        .segsort = segsort,
        .bfs = bfs,
    };
}
