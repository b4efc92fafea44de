/* The level loop of the CPU searches, which chooses a step for each frontier:
 *
 *     bottom_up.c   while that looks cheaper than going top-down, as price.c works out
 *     top_down.c    a level with enough edges for the whole team, or one before labels are exact
 *     thin.c        a long run of levels that are just large enough to share
 *     queue.c       all other levels, on one thread
 *
 * Most searches first run as a plain queue, and come here at their first wide level.
 * The frontier is a run of the queue while the search goes top-down, and the difference of two
 * bitmaps while it goes bottom-up. */
#include "algos/bfs/searcher.h"

#include "algos/bfs/direction.h"
#include "algos/bfs/price.h"

#include <omp.h>

enum { GUESSED_DEGREE_LIMIT = 12 }; /* in a skewed graph, most vertices lie far below the mean */

/* What the level loop remembers between its choices. */
typedef struct {
    size_t unexplored; /* edges, roughly */
    size_t run_start;  /* the depth at which the current run of thin levels began */
    size_t long_run; /* doubles whenever a run is cut short, since that costs passes over labels */
} history;

static void accept_bottom_up(search *search, tally found) {
    uint64_t *wider = search->spare;
    search->spare = search->earlier;
    search->earlier = search->visited;
    search->visited = wider;
    search->guessed = search->searcher->index.hubs != NULL;
    search->reached += found.vertices;
    search->depth++;
}

/* The edges of a frontier that a bottom-up level has found are not counted. A graph with hubs has
 * enough of them to ignore its mean degree, which any other is taken to have. */
static budget next_budget(const search *search, size_t frontier) {
    const graph *graph = &search->searcher->graph;
    const size_t degree = search->searcher->index.hubs
                              ? 0
                              : min_size(graph->arcs / graph->vertices, GUESSED_DEGREE_LIMIT);
    return top_down_price(search, (frontier_sample){frontier, frontier * degree, true});
}

static bool stays_bottom_up(const search *search, budget budget, size_t frontier,
                            size_t unvisited) {
    const size_t words = bitmap_words(search->searcher->graph.vertices);
    return frontier * search->searcher->tuning->vertex_cost > unvisited &&
           frontier > words / search->searcher->tuning->words_per_frontier_vertex &&
           bottom_up_looks_cheaper(search, budget);
}

/* Runs levels while they pay. False if the first overran, which leaves the frontier as it was. */
static bool go_bottom_up(search *search, uint32_t root, budget budget) {
    const hub_index index = search->searcher->index;
    make_bitmap_exact(search);
    if (!search->reachable) {
        const size_t own =
            find_reachable(&search->searcher->graph, own_words(search), index.reachable);
        search->reachable = team_sum(&search->team, (tally){.vertices = own}).vertices;
    }
    size_t unvisited = search->reachable + !bit_is_set(index.reachable, root) - search->reached;
    size_t frontier = frontier_size(search);
    const uint32_t first_depth = search->depth;
    do {
        const tally found = bottom_up(search, budget);
        search->labels_are_exact &= !found.overran && !index.hubs;
        if (found.overran) {
            search->wasted_edges += found.edges;
            break;
        }
        report_level(search, true, frontier, (index.hubs ? unvisited : 0) + found.edges);
        accept_bottom_up(search, found);
        unvisited -= found.vertices;
        frontier = unvisited || search->observer.level ? found.vertices : 0;
        budget = next_budget(search, frontier);
    } while (stays_bottom_up(search, budget, frontier, unvisited));
    if (frontier == 0)
        search->frontier = (span){0, 0};
    else if (search->depth > first_depth)
        gather_frontier(search);
    return search->depth > first_depth;
}

static void go_by_bitmap(search *search, bool alone) {
    make_bitmap_exact(search);
    const size_t found = alone                                        ? top_down_serial(search)
                         : search->searcher->method == PB_BFS_TOPDOWN ? top_down_atomic(search)
                                                                      : top_down_virtual(search);
    search->reached += found;
    search->depth++;
    search->frontier = (span){search->frontier.end, search->frontier.end + found};
    ASSERT(search->frontier.end <= search->searcher->graph.vertices);
}

/* An observer is owed exact counts, and a misaligned store can tear. */
static bool may_share_thin_levels(const search *search) {
    return search->team.size > 1 && !search->observer.level &&
           is_aligned(search->labels, sizeof(uint32_t));
}

/* The edges from which a level is shared by the whole team. One thread alone goes through a regular
 * graph several times as fast as a member of a team does, so that takes a full team. */
static size_t team_level_from(const search *search, frontier_sample frontier) {
    const bfs_tuning *tuning = search->searcher->tuning;
    const uint32_t threads = search->team.size;
    if (threads <= 1 || (search->is_regular && frontier.is_in_order && threads < tuning->full_team))
        return SIZE_MAX;
    return tuning->parallel_edges * divide_up(tuning->full_team, threads);
}

/* `most_edges` is how many a level may have before the choice has to be made again. */
static void go_top_down(search *search, history *history, frontier_sample frontier,
                        size_t most_edges) {
    const bfs_tuning *tuning = search->searcher->tuning;
    const size_t size = frontier_size(search);
    const size_t edges = frontier.edges;
    const size_t team_edges = team_level_from(search, frontier);
    const bool is_long_run = search->depth - history->run_start > history->long_run;
    report_top_down(search);
    if (edges >= team_edges) {
        go_by_bitmap(search, false);
        history->run_start = search->depth;
        return;
    }
    if (!search->labels_are_exact && !is_long_run) {
        go_by_bitmap(search, true);
        return;
    }
    make_labels_exact(search);
    if (is_long_run && size >= tuning->parallel_vertices && may_share_thin_levels(search)) {
        if (thin_levels(search, min_size(most_edges, THIN_EDGES))) {
            history->run_start = search->depth;
            history->long_run *= 2;
        }
        return;
    }
    /* It chooses again once a level may have `most_edges`, or its degrees may have changed. */
    most_edges = min_size(most_edges, team_edges);
    size_t too_wide =
        most_edges == SIZE_MAX ? SIZE_MAX : min_size(4 * size, most_edges * size / (edges + 1));
    if (may_share_thin_levels(search))
        too_wide = min_size(too_wide, tuning->parallel_vertices);
    queue_levels(search, too_wide);
}

static void run_as_member(search *search, uint32_t root, search_start start) {
    const searcher *searcher = search->searcher;
    const bool may_turn = goes_bottom_up(searcher->method);
    history history = {searcher->graph.arcs, 0, searcher->tuning->long_run};
    if (start.reached > 0)
        resume_search(search, start);
    else
        start_search(search, root);
    while (frontier_size(search) > 0 && left_to_reach(search) > 0) {
        const frontier_sample frontier =
            may_turn || search->team.size > 1 ? sample_frontier(search) : (frontier_sample){0};
        const size_t edges = frontier.edges;
        const size_t turning_point =
            may_turn ? bottom_up_from(searcher->tuning, &searcher->graph, history.unexplored)
                     : SIZE_MAX;
        history.unexplored -= min_size(edges, history.unexplored);
        if (edges > turning_point) {
            const budget budget = top_down_price(search, frontier);
            if (bottom_up_looks_cheaper(search, budget) && go_bottom_up(search, root, budget)) {
                history.run_start = search->depth;
                continue;
            }
        }
        go_top_down(search, &history, frontier, turning_point);
    }
    make_labels_exact(search);
}

void searcher_run(const searcher *searcher, uint32_t root, uint32_t *labels, bool wants_depths,
                  pb_bfs_observer observer, search_start start) {
    _Alignas(CACHE_LINE) size_t reserved = 0;
    _Alignas(CACHE_LINE) int64_t debt = 0;
    search first = {searcher,
                    {0, 1, .tallies = searcher->tallies},
                    observer,
                    labels,
                    wants_depths ? 0 : UINT32_MAX,
                    .visited = searcher->visited[0],
                    .spare = searcher->visited[1],
                    .earlier = searcher->visited[2],
                    .reserved = &reserved,
                    .debt = &debt,
                    .reachable = searcher->reachable};
    if (usable_threads(searcher->threads) == 1) {
        run_as_member(&first, root, start);
        return;
    }
#pragma omp parallel num_threads(searcher->threads)
    {
        search member = first;
        member.team.rank = (uint32_t)omp_get_thread_num();
        member.team.size = (uint32_t)omp_get_num_threads();
        run_as_member(&member, root, start);
    }
}
