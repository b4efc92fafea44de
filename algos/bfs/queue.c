/* Top-down levels on one thread, with no more work between them than a plain queue has. */
#include "algos/bfs/queue.h"

#include "algos/bfs/expand.h"

/* The frontier is [head, tail) of the queue. */
typedef struct {
    uint32_t *head, *tail;
    uint32_t depth;
} queue_state;

ALWAYS_INLINE void plain_queue(const graph *graph, uint32_t *labels, bool wants_depths,
                               uint32_t *head) {
    const adjacency out = graph->out;
    const uint32_t *full = head + graph->vertices;
    for (uint32_t *tail = head + 1; head < tail && tail < full; head++)
        tail = visit_neighbours(out, *head, labels, wants_depths ? labels[*head] + 1 : *head, tail);
}

ALIGNED_LOOPS void plain_search(const graph *graph, uint32_t root, uint32_t *labels,
                                bool wants_depths, uint32_t *queue) {
    memset(labels, 0xFF, graph->vertices * sizeof *labels);
    labels[queue[0] = root] = wants_depths ? 0 : root;
    if (wants_depths)
        plain_queue(graph, labels, true, queue);
    else
        plain_queue(graph, labels, false, queue);
}

ALWAYS_INLINE queue_state plain_levels(adjacency out, uint32_t *labels, bool wants_depths,
                                       queue_state at, const uint32_t *full, size_t wide_from) {
    do {
        const uint32_t *level_end = at.tail;
        do {
            const uint32_t u = *at.head;
            at.tail = visit_neighbours(out, u, labels, wants_depths ? at.depth : u, at.tail);
        } while (++at.head != level_end);
        at.depth++;
    } while ((size_t)(at.tail - at.head) - 1 < wide_from - 1 && at.tail != full);
    return at;
}

/* Runs levels until `tail` is `full`, or the next is empty or has `wide_from` vertices. */
ALIGNED_LOOPS static NEVER_INLINE void narrow_levels(adjacency out, uint32_t *labels,
                                                     bool wants_depths, queue_state *at,
                                                     const uint32_t *full, size_t wide_from) {
    *at = wants_depths ? plain_levels(out, labels, true, *at, full, wide_from)
                       : plain_levels(out, labels, false, *at, full, wide_from);
}

search_start start_plainly(const graph *graph, uint32_t root, uint32_t *labels, bool wants_depths,
                           uint32_t *queue, size_t wide_from) {
    memset(labels, 0xFF, graph->vertices * sizeof *labels);
    labels[queue[0] = root] = wants_depths ? 0 : root;
    const uint32_t *full = queue + graph->vertices;
    queue_state at = {queue, queue + 1, 1};
    narrow_levels(graph->out, labels, wants_depths, &at, full, wide_from);
    return (search_start){(uint32_t)(at.tail - queue),
                          at.tail == full ? 0 : (uint32_t)(at.tail - at.head), at.depth};
}

/* Moving a frontier back to the start keeps a long search's queue in cache, and spares it the page
 * faults of the rest. */
static bool should_rewind(const search *search, queue_state at) {
    const size_t used = (size_t)(at.head - search->searcher->queue);
    return used > search->searcher->tuning->cached_vertices &&
           used / 32 > (size_t)(at.tail - at.head);
}

/* Returns where it stopped. */
static tally run_levels(search *search, size_t too_wide) {
    const size_t wide_from = search->searcher->tuning->wide_from;
    const bool is_observed = search->observer.level != NULL;
    uint32_t *queue = search->searcher->queue;
    const uint32_t first_depth = search->depth;
    const size_t left = left_to_reach(search);
    queue_state at = {queue + search->frontier.begin, queue + search->frontier.end, first_depth};
    const uint32_t *full = at.tail + left;
    size_t size = frontier_size(search);
    do {
        if (should_rewind(search, at)) {
            full -= at.head - queue;
            at =
                (queue_state){memcpy(queue, at.head, size * sizeof *queue), queue + size, at.depth};
        }
        if (size < wide_from && !is_observed) {
            narrow_levels(search->searcher->graph.out, search->labels, !search->parent_mask, &at,
                          full, wide_from);
        } else {
            found_list found = {at.tail, full, 0, SIZE_MAX};
            search->depth = at.depth;
            expand(search, at.head, at.tail, &found);
            at = (queue_state){at.tail, found.next, at.depth + 1};
        }
        too_wide = min_size(too_wide, 4 * max_size(size, wide_from));
        size = at.tail == full ? 0 : (size_t)(at.tail - at.head);
    } while (size > 0 && size < too_wide && !is_observed);
    search->depth = first_depth;
    return (tally){.vertices = left - (size_t)(full - at.tail),
                   .list = at.tail - size,
                   .frontier = size,
                   .levels = at.depth - first_depth,
                   .is_regular = search->pattern.is_regular && !search->pattern.is_remote};
}

void queue_levels(search *search, size_t too_wide) {
    /* A rewind lets later levels overwrite the frontier. A member that was still sampling it would
     * choose another step than the others. */
    team_wait(&search->team);
    team_sum(&search->team, search->team.rank == 0 ? run_levels(search, too_wide) : (tally){0});
    const tally done = team_tally(&search->team, 0);
    const size_t begin = (size_t)(done.list - search->searcher->queue);
    const bool has_all = search->unmarked != SIZE_MAX &&
                         begin + done.frontier == search->frontier.end + done.vertices;
    search->unmarked = has_all ? search->unmarked + done.vertices : SIZE_MAX;
    search->frontier = (span){begin, begin + done.frontier};
    search->reached += done.vertices;
    search->depth += (uint32_t)done.levels;
    search->is_regular = done.is_regular;
}
