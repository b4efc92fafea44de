#include "algos/runtime/tuning/bfs.h"

bfs_tuning default_bfs_tuning(void) {
    bfs_tuning bfs = {0};
    bfs.parallel_edges = 32768;
    bfs.full_team = 8;
    bfs.parallel_vertices = 384;
    bfs.vertices_per_thread = 64;
    bfs.shared_count_from = 1024;
    bfs.gather_from = 24;
    bfs.early_share = 256;
    /* Beamer's alpha and beta. A larger edge share turns sooner, when more unvisited vertices will
     * scan their whole list in vain. */
    bfs.bottom_up_edge_share = 15;
    bfs.bottom_up_vertex_share = 18;
    bfs.edges_per_vertex = 8;
    bfs.words_per_frontier_vertex = 16;
    return bfs;
}
