/* The level loop of the CPU searches, which chooses a step for each frontier:
 *
 *     bottom_up.c   while that looks cheaper than going top-down, as price.c works out
 *     top_down.c    a level with enough edges for the whole team, or one before labels are exact
 *     thin.c        a long run of levels that are just large enough to share
 *     queue.c       all other levels, on one thread
 *
 * Most searches first run as a plain queue, and come here at their first wide level. Those
 * start their other threads only when a level needs them.
 * The frontier is a run of the queue while the search goes top-down, and the difference of two
 * bitmaps while it goes bottom-up. */
#include "algos/bfs/searcher.h"

#include "algos/bfs/direction.h"
#include "algos/bfs/price.h"

#include <omp.h>

enum {
    GUESSED_DEGREE_LIMIT = 12, /* in a skewed graph, most vertices lie far below the mean */
    /* A bottom-up level skips this many finished words in the time of one top-down vertex. */
    WORDS_PER_FRONTIER_VERTEX = 16,
};

/* What the level loop remembers between its choices. */
typedef struct {
    uint32_t threads;  /* in the team, even before it has been started */
    size_t unexplored; /* edges, roughly */
    size_t run_start;  /* the depth at which the current run of thin levels began */
    size_t long_run; /* doubles whenever a run is cut short, since that costs passes over labels */
    bool has_probed; /* so that the search knows whether the graph is regular */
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
    return top_down_price(search, (frontier_sample){frontier, frontier * degree, true},
                          search->team.size > 1);
}

static bool stays_bottom_up(const search *search, budget budget, size_t frontier,
                            size_t unvisited) {
    const size_t words = bitmap_words(search->searcher->graph.vertices);
    return frontier * search->searcher->tuning->vertex_cost > unvisited &&
           frontier > words / WORDS_PER_FRONTIER_VERTEX && bottom_up_looks_cheaper(search, budget);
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

/* Where the labels are read in order, as in a regular tree or from the centre of a star, one thread
 * alone is several times as fast as a member of a team. Only a full team gains there. */
static bool is_best_alone(const search *search, const history *history, frontier_sample frontier) {
    const searcher *searcher = search->searcher;
    const bool looks_regular =
        search->is_regular || (!history->has_probed && !searcher->index.hubs);
    const bool is_in_order =
        (looks_regular && frontier.is_in_order) ||
        is_dense_list(&searcher->graph, frontier.edges / max_size(frontier.size, 1));
    return history->threads <= 1 || (is_in_order && history->threads < searcher->tuning->full_team);
}

/* An observer is owed exact counts, and a misaligned store can tear. */
static bool may_share_thin_levels(const search *search, const history *history) {
    return history->threads > 1 && !search->observer.level &&
           is_aligned(search->labels, sizeof(uint32_t)) &&
           (!search->is_regular || history->threads >= search->searcher->tuning->full_team);
}

typedef enum { ALONE_BY_LABELS, ALONE_BY_BITMAP, TEAM_BY_LABELS, TEAM_BY_BITMAP } top_down_step;

static size_t team_edges(const search *search, const history *history) {
    const bfs_tuning *tuning = search->searcher->tuning;
    return history->threads <= 1
               ? SIZE_MAX
               : tuning->parallel_edges * divide_up(tuning->full_team, history->threads);
}

static top_down_step choose_top_down(const search *search, const history *history,
                                     frontier_sample frontier) {
    if (frontier.edges >= team_edges(search, history) && !is_best_alone(search, history, frontier))
        return TEAM_BY_BITMAP;
    if (search->depth - history->run_start <= history->long_run)
        return search->labels_are_exact ? ALONE_BY_LABELS : ALONE_BY_BITMAP;
    const bool is_wide = frontier.size >= search->searcher->tuning->parallel_vertices;
    return is_wide && may_share_thin_levels(search, history) ? TEAM_BY_LABELS : ALONE_BY_LABELS;
}

/* The choice is made again once a level may have `most_edges`, or its degrees may have changed. */
static size_t next_choice_at(const search *search, const history *history, frontier_sample frontier,
                             size_t most_edges) {
    most_edges = min_size(most_edges, team_edges(search, history));
    if (most_edges == SIZE_MAX)
        return SIZE_MAX;
    const size_t size =
        min_size(4 * frontier.size, most_edges * frontier.size / (frontier.edges + 1));
    return may_share_thin_levels(search, history)
               ? min_size(size, search->searcher->tuning->parallel_vertices)
               : size;
}

static void go_top_down(search *search, history *history, top_down_step step,
                        frontier_sample frontier, size_t turning_point) {
    report_top_down(search);
    if (step == ALONE_BY_BITMAP || step == TEAM_BY_BITMAP) {
        go_by_bitmap(search, step == ALONE_BY_BITMAP);
        history->run_start = step == TEAM_BY_BITMAP ? search->depth : history->run_start;
        return;
    }
    make_labels_exact(search);
    if (step == ALONE_BY_LABELS) {
        queue_levels(search, next_choice_at(search, history, frontier, turning_point));
        history->has_probed |= frontier.size >= search->searcher->tuning->wide_from;
    } else if (thin_levels(search, min_size(turning_point, THIN_EDGES))) {
        history->run_start = search->depth;
        history->long_run *= 2;
    }
}

/* Returns false if it has stopped at a level that needs the threads that have not been started. */
static bool run_levels(search *search, history *history, uint32_t root) {
    const searcher *searcher = search->searcher;
    const bool may_turn = goes_bottom_up(searcher->method);
    const bool lacks_team = search->team.size < history->threads;
    while (frontier_size(search) > 0 && left_to_reach(search) > 0) {
        const frontier_sample frontier =
            may_turn || history->threads > 1 ? sample_frontier(search) : (frontier_sample){0};
        const size_t turning_point =
            may_turn ? bottom_up_from(searcher->tuning, &searcher->graph, history->unexplored)
                     : SIZE_MAX;
        const top_down_step step = choose_top_down(search, history, frontier);
        const budget budget =
            top_down_price(search, frontier, !is_best_alone(search, history, frontier));
        const bool turns =
            frontier.edges > turning_point && bottom_up_looks_cheaper(search, budget);
        if (lacks_team && (turns || step == TEAM_BY_LABELS || step == TEAM_BY_BITMAP))
            return false;
        history->unexplored -= min_size(frontier.edges, history->unexplored);
        if (turns && go_bottom_up(search, root, budget))
            history->run_start = search->depth;
        else
            go_top_down(search, history, step, frontier, turning_point);
    }
    make_labels_exact(search);
    return true;
}

/* A member works on its own copies of the state. */
static void run_as_member(search search, history history, uint32_t root) {
    search.team.rank = (uint32_t)omp_get_thread_num();
    history.threads = search.team.size = (uint32_t)omp_get_num_threads();
    if (search.reached == 0)
        start_search(&search, root);
    run_levels(&search, &history, root);
}

void searcher_run(const searcher *searcher, uint32_t root, uint32_t *labels, bool wants_depths,
                  pb_bfs_observer observer, search_start start) {
    _Alignas(CACHE_LINE) size_t reserved = 0;
    _Alignas(CACHE_LINE) int64_t debt = 0;
    search search = {searcher,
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
    history history = {usable_threads(searcher->threads), searcher->graph.arcs,
                       .long_run = searcher->tuning->long_run};
    if (start.reached > 0)
        resume_search(&search, start);
    else if (history.threads == 1)
        start_search(&search, root);
    if (search.reached > 0 && run_levels(&search, &history, root))
        return;
#pragma omp parallel num_threads(history.threads)
    run_as_member(search, history, root);
}
