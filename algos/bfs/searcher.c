/* The level loop of the three CPU searches. The frontier is a run of the queue while they go
 * top-down, and the difference of two bitmaps while they go bottom-up. */
#include "algos/bfs/steps.h"

#include "algos/bfs/direction.h"
#include "algos/runtime/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* A level with fewer edges is over before more threads have woken. */
    PARALLEL_EDGES = 32768,
    RESET_WORDS_PER_THREAD = 2048,
};

/* With no memory, it only adds up the bytes. */
static size_t lay_out(searcher *searcher, size_t vertices) {
    const size_t bitmap = bitmap_words(vertices) * sizeof(uint64_t);
    const size_t array = (vertices + 1) * sizeof(uint32_t);
    const bool splits = searcher->method != BFS_TOPDOWN && searcher->threads > 1;
    const bool turns = searcher->method == BFS_HYBRID;
    const struct {
        void *pointer;
        size_t bytes;
    } parts[] = {
        {&searcher->queue, array},
        {&searcher->visited[0], bitmap},
        {&searcher->visited[1], turns ? bitmap : 0},
        {&searcher->digest.reachable, turns ? bitmap : 0},
        {&searcher->digest.hubs, turns ? array : 0},
        {&searcher->digest.words, turns ? bitmap_words(vertices) * sizeof(word_lists) : 0},
        {&searcher->edge_starts, splits ? array : 0},
        {&searcher->mailboxes,
         splits ? min_size(searcher->threads, MAX_OWNERS) * sizeof(mailbox) : 0},
        {&searcher->digest.short_lists, turns ? vertices * sizeof(short_list) : 0},
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const void *start = searcher->memory ? (uint8_t *)searcher->memory + total : NULL;
        memcpy(parts[i].pointer, &start, sizeof start);
        total += round_up(parts[i].bytes, CACHE_LINE) + CACHE_LINE;
    }
    return total;
}

size_t searcher_bytes(bfs_method method, size_t vertices, uint32_t threads) {
    return lay_out(&(searcher){.method = method, .threads = threads}, vertices);
}

bool searcher_init(searcher *searcher, const graph *graph, bfs_method method, isa_set isa,
                   uint32_t threads, pb_error *error) {
    *searcher = (struct searcher){.graph = *graph, .method = method, .threads = threads};
    searcher->isa = method == BFS_HYBRID ? isa & ISA_AVX2 : 0;
    searcher->memory = buffer_new(searcher_bytes(method, graph->vertices, threads), error);
    if (!searcher->memory)
        return false;
    lay_out(searcher, graph->vertices);
    for (size_t v = 0; v < graph->vertices; v++) {
        searcher->max_degree = (uint32_t)max_size(searcher->max_degree, degree_of(graph->out, v));
        searcher->reachable += degree_of(graph->in, v) > 0;
    }
    if (method == BFS_HYBRID)
        digest_graph(graph, searcher->digest, (uint8_t *)searcher->queue, threads);
    return true;
}

void searcher_free(searcher *searcher) {
    free(searcher->memory);
}

/* Stops once it is past `enough`. */
static size_t count_edges(const search *search, size_t enough) {
    size_t edges = 0;
    for (size_t at = search->frontier.begin; at < search->frontier.end && edges <= enough; at++)
        edges += degree_of(search->searcher->graph.out, search->searcher->queue[at]);
    return edges;
}

/* The frontier's edges, only as exactly as the choices ahead need them. */
static size_t weigh_frontier(const search *search, size_t turning_point) {
    const size_t bound =
        (search->frontier.end - search->frontier.begin) * search->searcher->max_degree;
    const size_t waking_point = search->searcher->threads > 1 ? PARALLEL_EDGES : SIZE_MAX;
    if (bound <= min_size(turning_point, waking_point))
        return bound;
    return count_edges(search, turning_point == SIZE_MAX ? waking_point
                                                         : max_size(turning_point, PARALLEL_EDGES));
}

static void go_bottom_up(search *search, bfs_observer observer) {
    const graph *graph = &search->searcher->graph;
    size_t frontier = search->frontier.end - search->frontier.begin;
    for (bool staying = true; staying;) {
        const bottom_up_tally tally = bottom_up(search);
        bfs_observe(observer, true, frontier, search->unvisited + tally.examined);
        uint64_t *wider = search->spare;
        search->spare = search->visited;
        search->visited = wider;
        search->guessed = true;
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
            search->guessed ? searcher->digest.reachable[word] : word_mask(&searcher->graph, word);
        uint64_t stale = suspect & ~search->visited[word];
        if (stale == UINT64_MAX) {
            memset(search->parents + 64 * word, 0xFF, 64 * sizeof *search->parents);
            continue;
        }
        for (; stale; stale &= stale - 1)
            search->parents[64 * word + lowest_bit(stale)] = NO_PARENT;
    }
}

void searcher_run(const searcher *searcher, uint32_t root, uint32_t *parents,
                  bfs_observer observer) {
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
    size_t unexplored = searcher->graph.arcs;
    for (size_t previous = 0; search.frontier.begin < search.frontier.end;) {
        const size_t size = search.frontier.end - search.frontier.begin;
        const size_t turning_point = searcher->method == BFS_HYBRID && size > previous
                                         ? bottom_up_from(&searcher->graph, unexplored)
                                         : SIZE_MAX;
        const size_t edges = weigh_frontier(&search, turning_point);
        if (edges > turning_point) {
            go_bottom_up(&search, observer);
            previous = SIZE_MAX;
            continue;
        }
        bfs_observe(observer, false, size, observer.level ? count_edges(&search, SIZE_MAX) : 0);
        const size_t tail = searcher->threads == 1 || edges < PARALLEL_EDGES
                                ? top_down_serial(&search)
                            : searcher->method == BFS_TOPDOWN ? top_down_atomic(&search)
                                                              : top_down_virtual(&search);
        search.unvisited -= tail - search.frontier.end;
        search.frontier = (span){search.frontier.end, tail};
        unexplored -= min_size(edges, unexplored);
        previous = size;
    }
    const uint32_t parts = threads_for(words, RESET_WORDS_PER_THREAD, searcher->threads);
    FOR_EACH_PART(parts, reset_unreached(&search, span_share(words, 1, part, parts)));
}
