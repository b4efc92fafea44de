/* The level loop of the CPU searches. The frontier is a run of the queue while they go
 * top-down, and the difference of two bitmaps while they go bottom-up. */
#include "algos/bfs/searcher.h"

#include "algos/bfs/direction.h"

#include <string.h>

enum { RESET_WORDS_PER_THREAD = 2048 };

/* Stops once it is past `enough`. */
static size_t count_edges(const search *search, size_t enough) {
    size_t edges = 0;
    for (size_t at = search->frontier.begin; at < search->frontier.end && edges <= enough; at++)
        edges += degree_of(search->searcher->graph.out, search->searcher->queue[at]);
    return edges;
}

/* The frontier's edges, only as exactly as the choices ahead need them. */
static size_t weigh_frontier(const search *search, size_t turning_point, size_t waking_point) {
    const size_t bound =
        (search->frontier.end - search->frontier.begin) * search->searcher->max_degree;
    if (bound <= min_size(turning_point, waking_point))
        return bound;
    const bool both = turning_point != SIZE_MAX && waking_point != SIZE_MAX;
    return count_edges(search, both ? max_size(turning_point, waking_point)
                                    : min_size(turning_point, waking_point));
}

static void go_bottom_up(search *search, pb_bfs_observer observer) {
    const graph *graph = &search->searcher->graph;
    const bool has_hubs = search->searcher->method == PB_BFS_HYBRID;
    size_t frontier = search->frontier.end - search->frontier.begin;
    for (bool staying = true; staying;) {
        const bottom_up_tally tally = bottom_up(search);
        bfs_observe(observer, true, frontier, (has_hubs ? search->unvisited : 0) + tally.examined);
        uint64_t *wider = search->spare;
        search->spare = search->visited;
        search->visited = wider;
        search->guessed = has_hubs;
        search->unvisited -= tally.found;
        staying = tally.found && (should_stay_bottom_up(graph, tally.found, frontier) ||
                                  is_nearly_done(graph, tally.found, search->unvisited));
        frontier = tally.found;
    }
    search->frontier = (span){0, frontier ? gather_frontier(search) : 0};
}

/* Resetting parents last, and only where the search left none, saves a pass over all of them. */
static void reset_unreached(const search *search, span words) {
    const searcher *searcher = search->searcher;
    for (size_t word = words.begin; word < words.end; word++) {
        const uint64_t suspect =
            search->guessed ? searcher->index.reachable[word] : word_mask(&searcher->graph, word);
        uint64_t stale = suspect & ~search->visited[word];
        if (stale == UINT64_MAX) {
            memset(search->parents + 64 * word, 0xFF, 64 * sizeof *search->parents);
            continue;
        }
        for (; stale; stale &= stale - 1)
            search->parents[64 * word + lowest_bit(stale)] = PB_NO_PARENT;
    }
}

void searcher_run(const searcher *searcher, uint32_t root, uint32_t *parents,
                  pb_bfs_observer observer) {
    const size_t words = bitmap_words(searcher->graph.vertices);
    search search = {searcher,
                     parents,
                     searcher->visited[0],
                     searcher->visited[1],
                     {0, 1},
                     .unvisited = searcher->reachable - (degree_of(searcher->graph.in, root) > 0)};
    memset(search.visited, 0, words * sizeof *search.visited);
    search.visited[root / 64] = (uint64_t)1 << root % 64;
    parents[root] = searcher->queue[0] = root;
    const size_t waking_point =
        searcher->threads > 1 ? machine_tuning()->bfs_parallel_edges : SIZE_MAX;
    size_t unexplored = searcher->graph.arcs;
    for (size_t previous = 0; search.frontier.begin < search.frontier.end;) {
        const size_t size = search.frontier.end - search.frontier.begin;
        const size_t turning_point = goes_bottom_up(searcher->method) && size > previous
                                         ? bottom_up_from(&searcher->graph, unexplored)
                                         : SIZE_MAX;
        const size_t edges = weigh_frontier(&search, turning_point, waking_point);
        if (edges > turning_point) {
            go_bottom_up(&search, observer);
            previous = SIZE_MAX;
            continue;
        }
        bfs_observe(observer, false, size, observer.level ? count_edges(&search, SIZE_MAX) : 0);
        const size_t tail = edges < waking_point                 ? top_down_serial(&search)
                            : searcher->method == PB_BFS_TOPDOWN ? top_down_atomic(&search)
                                                                 : top_down_virtual(&search);
        ASSERT(tail <= searcher->graph.vertices);
        search.unvisited -= tail - search.frontier.end;
        search.frontier = (span){search.frontier.end, tail};
        unexplored -= min_size(edges, unexplored);
        previous = size;
    }
    const uint32_t parts = threads_for(words, RESET_WORDS_PER_THREAD, searcher->threads);
    FOR_EACH_PART(parts, reset_unreached(&search, span_share(words, 1, part, parts)));
}
