/* What bottom-up levels learn about a graph beforehand, so that they seldom touch its lists. */
#ifndef ALGOS_BFS_HUBS_H
#define ALGOS_BFS_HUBS_H

#include "algos/bfs/graph.h"
#include "algos/runtime/cpu.h"
#include "algos/runtime/tuning/bfs.h"

/* A longer short list spares more vertices a cache miss in the graph, and makes all of them read
 * more padding. */
enum { SHORT_LIST = 3 };

/* A vertex's in-neighbours other than its hub, padded with the hub. */
typedef struct {
    uint32_t others[SHORT_LIST];
} short_list;

/* Bits of one word's vertices. Those in neither set have no in-neighbour but their hub. */
typedef struct {
    uint64_t has_short_list, has_long_list;
    size_t first_short_list;
} word_lists;

typedef struct {
    uint32_t *hubs;
    uint64_t *reachable;
    word_lists *words;
    short_list *short_lists; /* in order of vertex */
} hub_index;

/* Fills these words of a bitmap of the vertices that have an in-neighbour, and counts them. */
size_t find_reachable(const graph *graph, span words, uint64_t *reachable);

/* Whether searches go bottom-up early enough for hubs to be of use. It tries a few, which together
 * visit no vertex twice, and usually few at all. */
pb_status would_use_hubs(const bfs_tuning *tuning, const graph *graph, bool *would);

/* hubs[v] is an in-neighbour of high degree, which is likely to be v's parent, or else
 * PB_NO_PARENT. `reachable` is a bitmap of those that have one. `scratch` holds a byte per vertex.
 */
void find_hubs(const graph *graph, uint32_t *hubs, uint64_t *reachable, uint8_t *scratch,
               uint32_t threads);

void hub_index_build(const graph *graph, hub_index index, uint8_t *scratch, uint32_t threads);

#endif
