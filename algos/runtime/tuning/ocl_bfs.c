#include "algos/runtime/tuning/setting.h"

#define FAMILIES "bfs"

#define SEARCHES "--algo bfs-hybrid --graph kron,uniform --scales 14,16 --roots 4"
#define TOP_DOWN "--algo bfs-vq --graph kron,uniform --scales 15 --roots 4"
#define DEEP "--algo bfs-hybrid --graph grid,road --scales 14 --roots 4"
#define BASELINE "--algo bfs-topdown --graph kron,uniform --scales 15 --roots 4"

const setting ocl_bfs_settings[] = {
    {SETTING(ocl.bfs.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(SEARCHES),
     MEANING("The work-items in a group of the search")},
    {SETTING(ocl.bfs.gpu_groups_per_unit, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 8, JOB(SEARCHES),
     MEANING("The groups that each step launches for each compute unit. More share uneven work out "
             "better, and each costs a little even if it finds none")},
    {SETTING(ocl.bfs.bottom_up_edge_share, ON_DEVICES, WHOLE(1, 1024)), .usual = 15, JOB(SEARCHES),
     MEANING("A level may go bottom-up once its frontier has more than one in so many of the "
             "unexplored edges. This is Beamer's alpha")},
    {SETTING(ocl.bfs.vertex_cost, ON_DEVICES, WHOLE(1, 128)), .usual = 8, JOB(SEARCHES),
     MEANING("What a top-down level takes to find a vertex or to expand one, in the time of "
             "testing one edge. More makes bottom-up levels look cheaper")},
    {SETTING(ocl.bfs.gpu_vertices_per_item, ON_GPU_SHAPE, WHOLE(1, 64)), .usual = 8, JOB(SEARCHES),
     MEANING("The vertices that a work-item takes from a tile of a bottom-up level. Larger tiles "
             "spread their fixed costs, and smaller ones are shared out more evenly")},
    {SETTING(ocl.bfs.gpu_edges_per_item, ON_GPU_SHAPE, WHOLE(1, 64)), .usual = 8, JOB(TOP_DOWN),
     MEANING("The edges that a work-item takes from a tile of a top-down level")},
    {SETTING(ocl.bfs.gpu_thin_edges_per_item, ON_GPU_SHAPE, WHOLE(0, 128)), .usual = 16,
     JOB(SEARCHES),
     MEANING("One group runs a level of up to this many edges for each work-item by itself, and "
             "saves the launches that would share it out")},
    {SETTING(ocl.bfs.cpu_thin_edges, ON_CPU_SHAPE, WHOLE(0, MIB)), .usual = 32768, JOB(SEARCHES),
     MEANING("One core runs a level of up to this many edges by itself, and saves the launches "
             "that would share it out")},
    {SETTING(ocl.bfs.first_batch, ON_DEVICES, WHOLE(1, DEVICE_BFS_MAX_BATCH)), .usual = 11,
     JOB(SEARCHES),
     MEANING("The steps that are launched before the host first looks whether the search is done. "
             "A look costs a round trip, and a step too many costs a launch")},
    {SETTING(ocl.bfs.cpu_groups_per_unit, ON_CPU_SHAPE, WHOLE(1, 128)), .usual = 16, JOB(SEARCHES),
     MEANING("The work-items that each step launches for each core. More share uneven work out "
             "better")},
    {SETTING(ocl.bfs.cpu_vertex_tile, ON_CPU_SHAPE, WHOLE(32, 65536)), .usual = 2048, JOB(SEARCHES),
     MEANING("The vertices in a tile of a bottom-up level. Larger tiles spread their fixed costs, "
             "and smaller ones are shared out more evenly")},
    {SETTING(ocl.bfs.cpu_edge_tile, ON_CPU_SHAPE, WHOLE(64, 65536)), .usual = 8192, JOB(TOP_DOWN),
     MEANING("The edges in a tile of a top-down level")},
    {SETTING(ocl.bfs.bottom_up_vertex_share, ON_DEVICES, WHOLE(1, 1024)), .usual = 18,
     JOB(SEARCHES),
     MEANING("A level may go bottom-up only if its frontier has more edges than one in so many of "
             "the graph's vertices. This is Beamer's beta")},
    {SETTING(ocl.bfs.safe_price, ON_DEVICES, WHOLE(1, 128)), .usual = 8, JOB(SEARCHES),
     MEANING("A level goes bottom-up without a launch to price it, if going top-down would cost "
             "this many edges for each unvisited vertex")},
    {SETTING(ocl.bfs.words_per_frontier_vertex, ON_DEVICES, WHOLE(1, 1024)), .usual = 16,
     JOB(SEARCHES),
     MEANING("The runs of 64 visited vertices that a bottom-up level skips in the time of one "
             "top-down vertex. More keeps the last levels bottom-up")},
    {SETTING(ocl.bfs.largest_batch, ON_DEVICES, WHOLE(1, DEVICE_BFS_MAX_BATCH)), .usual = 64,
     JOB(DEEP),
     MEANING("The most steps that are launched between two looks of the host, in a search of many "
             "levels")},
    {SETTING(ocl.bfs.gpu_team_size, ON_GPU_SHAPE, POWER_OF_TWO(4, 256)), .usual = 32, JOB(BASELINE),
     MEANING("The work-items that share a list of at least as many edges, in bfs-topdown and in "
             "levels that one group runs")},
    {SETTING(ocl.bfs.cpu_gather_tile, ON_CPU_SHAPE, WHOLE(1, 4096)), .usual = 64, JOB(BASELINE),
     MEANING("The frontier's vertices that a work-item of bfs-topdown takes at a time")},
    {SETTING(ocl.bfs.cpu_misses_ahead, ON_CPU_SHAPE, WHOLE(0, 256)), .usual = 16, JOB(SEARCHES),
     MEANING("How many vertices ahead a bottom-up level prefetches their lists")},
    {SETTING(ocl.bfs.cpu_lists_ahead, ON_CPU_SHAPE, WHOLE(0, 256)), .usual = 8, JOB(TOP_DOWN),
     MEANING("How many vertices ahead a top-down level prefetches their lists")},
    {SETTING(ocl.bfs.cpu_index_tile, ON_CPU_SHAPE, WHOLE(8, 65536)), .usual = 2048, JOB(SEARCHES),
     MEANING("The vertices or bitmap words that a work-item takes in the search's simple loops. "
             "More hide the cost of starting it, and fewer share the work out better")},
    {SETTING(ocl.bfs.price_draws, ON_DEVICES, WHOLE(1, 1024)), .usual = 64, JOB(SEARCHES),
     MEANING("The vertices, and also the edges, in the sample that prices a bottom-up level. More "
             "give a truer price, and take longer")},
    {SETTING(ocl.bfs.gpu_debt_quantum, ON_GPU_SHAPE, WHOLE(1, 16384)), .usual = 128, JOB(SEARCHES),
     MEANING("A bottom-up work-item reports its work in sums of this many edges. Larger sums need "
             "fewer atomics, and notice later that a level has become too dear")},
    {SETTING(ocl.bfs.cpu_debt_quantum, ON_CPU_SHAPE, WHOLE(1, 16384)), .usual = 1024, JOB(SEARCHES),
     MEANING("A bottom-up work-item reports its work in sums of this many edges. Larger sums need "
             "fewer atomics, and notice later that a level has become too dear")},
    {0},
};
