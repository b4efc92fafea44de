/* The level loop of the CPU searches. The frontier is a run of the queue while they go
 * top-down, and the difference of two bitmaps while they go bottom-up. */
#include "algos/bfs/searcher.h"

#include "algos/bfs/direction.h"

#include <omp.h>
#include <string.h>

/* Thin levels in a row that show a long search. Going over to thin_levels() and back costs two
 * passes over the vertices, so the number doubles each time. */
enum { THIN_RUN = 8 };

/* A frontier's edges are counted this far, for its budget. Further ones seldom change the outcome.
 */
enum { COUNTED_TURNING_POINTS = 2 };

/* Stops once it is past `enough`. */
static size_t count_edges(const search *search, span part, size_t enough) {
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    size_t edges = 0;
    for (size_t at = part.begin; at < part.end && edges <= enough; at++)
        edges += degree_of(search->searcher->graph.out, frontier[at]);
    return edges;
}

/* Exact up to `enough`. */
static size_t frontier_edges(search *search, size_t enough) {
    const size_t size = frontier_size(search);
    if (size < search->searcher->tuning->shared_count_from)
        return count_edges(search, (span){0, size}, enough);
    const size_t own = count_edges(search, team_share(&search->team, size, 1), enough);
    return team_sum(&search->team, (tally){.edges = own}).edges;
}

static void report_level(search *search, bool bottom_up, size_t frontier, size_t examined) {
    if (search->team.rank == 0)
        bfs_observe(search->observer, bottom_up, frontier, search->wasted_edges + examined);
    search->wasted_edges = 0;
}

static void go_top_down(search *search, size_t edges) {
    const size_t size = frontier_size(search);
    const bool observed = search->observer.level && search->team.rank == 0;
    report_level(search, false, size,
                 observed ? count_edges(search, (span){0, size}, SIZE_MAX) : 0);
    const uint32_t threads = search->team.size;
    const bfs_tuning *tuning = search->searcher->tuning;
    const bool alone =
        threads == 1 || edges < tuning->parallel_edges * divide_up(tuning->full_team, threads);
    const size_t found = alone                                        ? top_down_serial(search)
                         : search->searcher->method == PB_BFS_TOPDOWN ? top_down_atomic(search)
                                                                      : top_down_virtual(search);
    search->reached += found;
    search->frontier = (span){search->frontier.end, search->frontier.end + found};
    ASSERT(search->frontier.end <= search->searcher->graph.vertices);
}

/* Runs levels while they pay, from a frontier of so many `edges`. False if the first one overran,
 * which leaves that frontier as it was. */
static bool go_bottom_up(search *search, uint32_t root, size_t edges) {
    const graph *graph = &search->searcher->graph;
    const hub_index index = search->searcher->index;
    if (!search->reachable) {
        const size_t own = find_reachable(graph, own_words(search), index.reachable);
        search->reachable = team_sum(&search->team, (tally){.vertices = own}).vertices;
    }
    size_t unvisited = search->reachable + !bit_is_set(index.reachable, root) - search->reached;
    size_t frontier = frontier_size(search);
    size_t levels = 0;
    for (;
         levels == 0 || should_stay_bottom_up(search->searcher->tuning, graph, frontier, unvisited);
         levels++) {
        const tally found = bottom_up(
            search, (levels ? 0 : edges) + guessed_price(search->searcher->tuning, frontier),
            unvisited);
        if (found.overran) {
            search->wasted_edges += found.edges;
            break;
        }
        report_level(search, true, frontier, (index.hubs ? unvisited : 0) + found.edges);
        uint64_t *wider = search->spare;
        search->spare = search->earlier;
        search->earlier = search->visited;
        search->visited = wider;
        search->guessed = index.hubs != NULL;
        search->reached += found.vertices;
        unvisited -= found.vertices;
        frontier = found.vertices;
    }
    if (frontier == 0)
        search->frontier = (span){0, 0};
    else if (levels > 0)
        gather_frontier(search);
    return levels > 0;
}

/* Resetting parents late, and only where the search left none, saves a pass over all of them. */
static void reset_unvisited(search *search) {
    const searcher *searcher = search->searcher;
    const span words = own_words(search);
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
    search->guessed = false;
}

static void start(search *search, uint32_t root) {
    const span words = own_words(search);
    memset(search->visited + words.begin, 0, (words.end - words.begin) * sizeof(uint64_t));
    if (words.begin <= root / 64 && root / 64 < words.end) {
        search->visited[root / 64] = (uint64_t)1 << root % 64;
        search->parents[root] = search->searcher->queue[0] = root;
    }
    search->frontier = (span){0, 1};
    search->reached = 1;
    team_wait(&search->team);
}

static void run_as_member(search search, uint32_t rank, uint32_t team_size, uint32_t root) {
    const graph *graph = &search.searcher->graph;
    search.team.rank = rank;
    search.team.size = team_size;
    start(&search, root);
    size_t unexplored = graph->arcs;
    size_t thin_run = 0;
    size_t wanted_run = THIN_RUN;
    for (size_t size, previous = 0; (size = frontier_size(&search)) > 0; previous = size) {
        const size_t turning_point =
            goes_bottom_up(search.searcher->method)
                ? bottom_up_from(search.searcher->tuning, graph, unexplored)
                : SIZE_MAX;
        const bool may_turn = size > previous && turning_point != SIZE_MAX;
        const size_t edges =
            frontier_edges(&search, may_turn ? COUNTED_TURNING_POINTS * turning_point : THIN_EDGES);
        const size_t most_thin_edges = min_size(turning_point, THIN_EDGES);
        thin_run = edges <= most_thin_edges ? thin_run + 1 : 0;
        if (may_turn && edges > turning_point) {
            const bool turned = go_bottom_up(&search, root, edges);
            unexplored -= turned ? min_size(edges, unexplored) : 0;
            /* A frontier that was left on a guess may turn again, once its edges are counted. */
            size = turned ? 0 : SIZE_MAX;
        } else if (thin_run > wanted_run && !search.wasted_edges) {
            reset_unvisited(&search);
            thin_levels(&search, most_thin_edges);
            if (frontier_size(&search) == 0)
                return;
            wanted_run *= 2;
            size = 0; /* the level that it left may turn */
        } else {
            go_top_down(&search, edges);
            unexplored -= min_size(edges, unexplored);
        }
    }
    reset_unvisited(&search);
}

void searcher_run(const searcher *searcher, uint32_t root, uint32_t *parents,
                  pb_bfs_observer observer) {
    _Alignas(CACHE_LINE) size_t reserved = 0;
    _Alignas(CACHE_LINE) int64_t debt = 0;
    const search search = {searcher,
                           {.tallies = searcher->tallies},
                           observer,
                           parents,
                           searcher->visited[0],
                           searcher->visited[1],
                           searcher->visited[2],
                           .reserved = &reserved,
                           .debt = &debt,
                           .reachable = searcher->reachable};
    if (usable_threads(searcher->threads) == 1) {
        run_as_member(search, 0, 1, root);
        return;
    }
#pragma omp parallel num_threads(searcher->threads)
    run_as_member(search, (uint32_t)omp_get_thread_num(), (uint32_t)omp_get_num_threads(), root);
}
