#include "algos/runtime/tuning/setting.h"

#define FAMILIES "bfs"

#define TOP_DOWN "--algo bfs-topdown --graph kron,uniform --scales 14,17 --roots 4"
#define FLAT "--algo bfs-direct --graph grid,road --scales 16,19 --roots 4"
#define DIRECT "--algo bfs-direct --graph kron,uniform --scales 14,17 --roots 4"
#define HYBRID "--algo bfs-hybrid --graph kron,uniform --scales 14,17 --roots 4"
#define SPARSE "--algo bfs-direct --graph kron --scales 12,13 --edge-factor 4,16 --roots 8"
#define SPARSE_HYBRID "--algo bfs-hybrid --graph kron --scales 16 --edge-factor 2,4 --roots 8"
#define TINY "--algo bfs-direct --graph kron,road --scales 6,10 --roots 16"
#define SHARED_LEVELS "--algo bfs-vq --graph kron,uniform --scales 14,17 --roots 4"
#define THIN_LEVELS "--algo bfs-direct --graph mesh,road --scales 17,19 --roots 4"

/* In the time of testing one arc. */
#define COST WHOLE(0, 1024)
#define SHARE WHOLE(1, MIB)
/* No graph has so many vertices or arcs, and products of them do not overflow. */
#define AMOUNT(least) WHOLE(least, (size_t)1 << 32)

static size_t eighth_of_l2(const cache_sizes *caches) {
    return caches->l2_bytes / 8;
}

static size_t four_times_l2(const cache_sizes *caches) {
    return caches->l2_bytes * 4;
}

const setting bfs_settings[] = {
    {SETTING(bfs.early_share, ON_HOST, SHARE), .usual = 256, JOB(HYBRID),
     MEANING("bfs-hybrid tests arcs without branches until it has reached one in this many "
             "vertices")},
    {SETTING(bfs.misprediction_cost, ON_HOST, COST), .usual = 22, JOB(FLAT),
     MEANING("What a mispredicted branch takes, in the time of testing one arc. More makes "
             "top-down levels test arcs in batches, without branches")},
    {SETTING(bfs.batching_cost, ON_HOST, COST), .usual = 4, JOB(FLAT),
     MEANING("What testing arcs in batches adds for each vertex, in the time of testing one arc")},
    {SETTING(bfs.regular_prefetch_from, ON_HOST, AMOUNT(0)), RULE(four_times_l2, "L2's bytes * 4"),
     JOB(FLAT),
     MEANING("A top-down level prefetches even in a regular graph, such as a grid, if that has "
             "more vertices and arcs together")},
    {SETTING(bfs.wide_from, ON_HOST, AMOUNT(1)), .usual = 32, JOB(FLAT),
     MEANING("A level with fewer vertices goes through a plain queue")},
    {SETTING(bfs.scan_cost, ON_HOST, COST), .usual = 4, JOB(DIRECT),
     MEANING("What a bottom-up level takes to start on a vertex's list, in the time of testing one "
             "arc. More keeps the search top-down")},
    {SETTING(bfs.cached_vertex_cost, ON_HOST, COST), .usual = 3, JOB(DIRECT),
     MEANING("What a top-down level takes for a vertex in a graph that is in cache, in the time of "
             "testing one arc")},
    {SETTING(bfs.vertex_cost, ON_HOST, COST), .usual = 8, JOB(HYBRID),
     MEANING("What a top-down level takes to find a vertex or to expand one, in the time of "
             "testing one arc. More makes the search go bottom-up sooner, and stay so for longer")},
    {SETTING(bfs.regular_vertex_cost, ON_HOST, COST), .usual = 1, JOB(SPARSE),
     MEANING("What a top-down level takes for a vertex in a regular graph, in the time of testing "
             "one arc")},
    {SETTING(bfs.cached_vertices, ON_HOST, AMOUNT(0)), RULE(eighth_of_l2, "L2's bytes / 8"),
     JOB(TOP_DOWN),
     MEANING("With more vertices, the parents are taken to be out of cache, and a top-down level "
             "looks in a bitmap first")},
    {SETTING(bfs.plain_below_vertices, ON_HOST, WHOLE(0, 2048)), .usual = 200, JOB(TINY),
     MEANING("A search with no workspace takes a graph of fewer vertices through a plain queue, "
             "and sets up nothing else")},
    {SETTING(bfs.bottom_up_least_edges, ON_HOST, AMOUNT(0)), .usual = 2048, JOB(TINY),
     MEANING("A level may go bottom-up only if it has more edges than this")},
    {SETTING(bfs.top_down_look_ahead, ON_HOST, WHOLE(0, 1024)), .usual = 16, JOB(TOP_DOWN),
     MEANING("How many vertices ahead a top-down level prefetches their lists")},
    {SETTING(bfs.bottom_up_look_ahead, ON_HOST, WHOLE(0, 1024)), .usual = 16, JOB(DIRECT),
     MEANING("How many vertices ahead a bottom-up level prefetches their lists")},
    {SETTING(bfs.ordered_vertex_cost, ON_HOST, COST), .usual = 1, JOB(SPARSE),
     MEANING("What a top-down level takes to expand a vertex of a frontier that is in order, in "
             "the time of testing one arc")},
    {SETTING(bfs.probe_every, ON_HOST, AMOUNT(0)), .usual = 2048, JOB(FLAT),
     MEANING("How many vertices a top-down search expands before it looks again at which loop "
             "suits the graph")},
    {SETTING(bfs.prefetch_from, ON_HOST, AMOUNT(0)), RULE(eighth_of_l2, "L2's bytes / 8"),
     JOB(TOP_DOWN),
     MEANING("A top-down level prefetches in a graph with more vertices and arcs together, if it "
             "does not read them in order")},
    {SETTING(bfs.bottom_up_edge_share, ON_HOST, SHARE), .usual = 15, JOB(DIRECT),
     MEANING("A level may go bottom-up only if its edges are more than one in this many of those "
             "that are unexplored. This is Beamer's alpha")},
    {SETTING(bfs.most_repeats, ON_HOST, WHOLE(0, 64)), .usual = 3, JOB(FLAT),
     MEANING("A top-down level gives up batches if they have more arcs than this to each vertex "
             "that they find")},
    {SETTING(bfs.gather_from, ON_HOST, WHOLE(0, 256)), .usual = 24, JOB(HYBRID),
     MEANING("While this many of every 64 vertices are unvisited, bfs-hybrid tries the hubs of all "
             "of them with vector instructions")},
    {SETTING(bfs.bottom_up_vertex_share, ON_HOST, SHARE), .usual = 18, JOB(SPARSE_HYBRID),
     MEANING("A level may go bottom-up only if it has more than one edge for this many of the "
             "graph's vertices")},

    {SETTING(bfs.parallel_edges, ON_THREADS, AMOUNT(1)), .usual = 32768, JOB(SHARED_LEVELS),
     MEANING("A full team shares a top-down level that has this many edges. A graph with fewer "
             "gets one thread")},
    {SETTING(bfs.full_team, ON_THREADS, WHOLE(1, 256)), .usual = 8, JOB(SHARED_LEVELS),
     MEANING("Fewer threads than this share only top-down levels that are larger in proportion, "
             "and none that one thread reads in order")},
    {SETTING(bfs.parallel_vertices, ON_THREADS, AMOUNT(1)), .usual = 384, JOB(THIN_LEVELS),
     MEANING("In a long run of small levels, as in a road network, threads share those that have "
             "this many vertices")},
    {SETTING(bfs.vertices_per_task, ON_THREADS, WHOLE(1, MIB)), .usual = 64, JOB(TOP_DOWN),
     MEANING("The most vertices of a frontier that a thread of bfs-topdown takes at a time")},
    {SETTING(bfs.slice_edges, ON_THREADS, WHOLE(64, MIB)), .usual = 32768, JOB(SHARED_LEVELS),
     MEANING("The edges that a thread takes from the virtual queue between barriers, up to 32768. "
             "More let more duplicates through")},
    {SETTING(bfs.vertices_per_thread, ON_THREADS, AMOUNT(1)), .usual = 64, JOB(THIN_LEVELS),
     MEANING("A small level is shared among only as many threads as each get this many vertices")},
    {SETTING(bfs.team_start_vertices, ON_THREADS, AMOUNT(0)), .usual = 1 << 18, JOB(DIRECT),
     MEANING("A search of this many vertices starts its threads at once. A smaller one waits until "
             "a level needs them")},
    {SETTING(bfs.long_run, ON_THREADS, WHOLE(0, MIB)), .usual = 8, JOB(THIN_LEVELS),
     MEANING("After this many small levels in a row, threads expect more of them, and begin to "
             "share them")},
    {0},
};
