#include "algos/runtime/tuning.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ATTRIBUTE_BYTES = 32, MAX_CPUS = 8192 };

static tuning machine;

/* Where there are two kinds of core, this thread may be confined to either. */
static size_t first_allowed_cpu(void) {
    cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
    size_t cpu = 0;
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0) {
        while (!CPU_ISSET_S(cpu, sizeof allowed, allowed))
            cpu++;
    }
    return cpu;
}

/* It allocates nothing, so a moment without memory cannot leave wrong sizes for good. */
static bool read_cache_attribute(size_t cpu, uint32_t index, const char *name,
                                 char text[ATTRIBUTE_BYTES]) {
    char path[96];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu/cache/index%u/%s", cpu, index,
             name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool ok = read(file, memset(text, 0, ATTRIBUTE_BYTES), ATTRIBUTE_BYTES - 1) > 0;
    close(file);
    return ok;
}

/* sysconf() is no use here: on chiplet CPUs it adds up caches that one core cannot reach. */
static size_t read_cache_bytes(size_t cpu, uint32_t level) {
    char text[ATTRIBUTE_BYTES];
    for (uint32_t index = 0; read_cache_attribute(cpu, index, "level", text); index++) {
        if (strtoul(text, NULL, 10) == level && read_cache_attribute(cpu, index, "type", text) &&
            strcmp(text, "Instruction\n") != 0 && read_cache_attribute(cpu, index, "size", text))
            return strtoul(text, NULL, 10) * KIB;
    }
    return 0;
}

static void tune_memory(void) {
    /* Streaming stores save reading each line before it is overwritten, but cost up to 3x while the
     * job would have stayed in cache. Other cores share that cache, so a job counts on half. */
    machine.stream_from_bytes = machine.last_cache_bytes / 2;
    /* From here, contiguous physical memory fills the L2 cache evenly. Below, rounding up to a huge
     * page would only waste memory. */
    machine.huge_pages_from_bytes = 256 * KIB;
    /* malloc() reuses smaller blocks from call to call, which saves more than huge pages would. */
    machine.reuse_below_bytes = 8 * MIB;
}

static void tune_crs(bool large_l2) {
    /* Little enough to stay in L2 between passes, and enough to keep the prefetchers running. */
    machine.crs_block_bytes = min_size(machine.l2_bytes / 2, 256 * KIB);
    /* Further covers more latency, but shards that lie whole pages apart share L1's sets, and evict
     * each other's prefetched lines. */
    machine.crs_prefetch_bytes = machine.l1_bytes / 128;
    machine.crs_near_prefetch_bytes = machine.crs_far_prefetch_bytes = machine.crs_prefetch_bytes;
    /* Longer distances fetch only as far as L2, which loses up to a third where that is small (Zen
     * 3) or holds 2 MiB (Emerald Rapids). They suit every stripe where L1 has fewer ways than most
     * have shards (Zen 4), and else only one that outgrows L2 (Zen 5). */
    if (large_l2 && machine.l1_bytes <= 32 * KIB)
        machine.crs_near_prefetch_bytes = machine.crs_far_prefetch_bytes = 768;
    else if (large_l2 && machine.l2_bytes < 2 * MIB)
        machine.crs_far_prefetch_bytes = KIB;
    /* Most of the coder's traffic is reading, so it gains less by streaming than a copy does, and
     * waits until the job cannot stay in cache. */
    machine.crs_stream_from_bytes = machine.last_cache_bytes;
    machine.crs_bytes_per_thread = 16 * KIB;
}

static void tune_sort(bool large_l2) {
    machine.sort_partition_cycles = 6;
    machine.sort_compare_cycles = 1.25F;
    machine.sort_line_cycles = 10;
    machine.sort_count_cycles = 3.5F;
    machine.sort_bin_cycles = 4.25F;
    machine.sort_counted_bin_cycles = 8.5F;
    machine.sort_radix_cycles = 11;
    /* A large L2 holds the lines that a scatter has prefetched, which then beats streaming them,
     * and must hold the bins, which take half as much again as their input. A small one comes with
     * a quick L3, into which the bins may spill. */
    machine.sort_stream_from_bytes = large_l2 ? SIZE_MAX : machine.last_cache_bytes;
    machine.sort_bin_bytes = large_l2 ? machine.l2_bytes / 2 : machine.l2_bytes * 2;
    machine.sort_sample_from = 4096;
    machine.sort_tally_from = 1024;
    /* Such a scan is so quick in cache that prefetching takes a third of its time. */
    machine.sort_scan_prefetch_from_bytes = 512 * KIB;
    machine.sort_wide_digits_from = 4096;
    machine.sort_easy_bins = 1024;
    machine.sort_items_per_thread = 8192;
    machine.sort_team_from = 65536;
    machine.sort_team_from_vectors = 6144;
    machine.sort_copy_items_per_thread = 32768;
    machine.sort_phase_items_per_thread = 2048;
    machine.sort_rank_items_per_thread = 64;
#if defined(__x86_64__)
    /* Intel's cores have one port for a 512-bit minimum or maximum, and two for logic. */
    machine.sort_max_by_xor = __builtin_cpu_is("intel");
#endif

    machine.segsort_radix_from = 32;
}

static void tune_bfs(void) {
    machine.bfs_parallel_edges = 32768;
    machine.bfs_full_team = 8;
    machine.bfs_parallel_vertices = 384;
    machine.bfs_vertices_per_thread = 64;
    machine.bfs_shared_count_from = 1024;
    machine.bfs_gather_from = 24;
    machine.bfs_early_share = 256;
    /* Beamer's alpha and beta. A larger edge share turns sooner, when more unvisited vertices will
     * scan their whole list in vain. */
    machine.bfs_bottom_up_edge_share = 15;
    machine.bfs_bottom_up_vertex_share = 18;
    machine.bfs_edges_per_vertex = 8;
    machine.bfs_words_per_frontier_vertex = 16;
}

static void tune_devices(void) {
    machine.cpu_device_fix_from = 2049;     /* longer than the longest bin */
    machine.cpu_device_loop_from = 1 << 18; /* a radix sort repays its launches for every segment */
    machine.cpu_device_radix_from = 256;
    machine.cpu_device_segments_per_unit = 4;
    machine.gpu_few_keys = 16384;
    machine.gpu_few_segments = 256;
}

static void fill_tuning(void) {
    const size_t cpu = first_allowed_cpu();
    const size_t l1 = read_cache_bytes(cpu, 1);
    const size_t l2 = read_cache_bytes(cpu, 2);
    const size_t l3 = read_cache_bytes(cpu, 3);
    machine = (tuning){.reported_cache_bytes = {l1, l2, l3},
                       .l1_bytes = l1 ? l1 : 32 * KIB,
                       .l2_bytes = l2 ? l2 : 512 * KIB,
                       .last_cache_bytes = l2 || l3 ? max_size(l2, l3) : 16 * MIB};
    const bool large_l2 = machine.l2_bytes >= MIB;
    tune_memory();
    tune_crs(large_l2);
    tune_sort(large_l2);
    tune_bfs();
    tune_devices();
}

const tuning *machine_tuning(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tuning);
    return &machine;
}
