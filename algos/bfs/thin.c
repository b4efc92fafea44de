/* A team's long runs of thin levels, as in meshes and road networks, where a level takes
 * microseconds.
 *
 * Each thread lists the vertices that it finds. Laid end to end, the lists are the next frontier,
 * and each thread takes an equal part of it. That is mostly its own list again, so it stays in its
 * own region of the graph, and a level costs one barrier.
 *
 * Nothing is locked. The bitmap may lose a bit when two threads write one word, so it only filters,
 * and a vertex is visited once it has a label. Two threads may find a vertex at the same moment,
 * but either label is right, and listing it twice only repeats a little work. */
#include "algos/bfs/expand.h"

/* Expands a share of the team's lists, laid end to end. */
static void expand_share(search *search, span share, found_list *found) {
    for (size_t rank = 0, first = 0; first < share.end; rank++) {
        const tally theirs = team_tally(&search->team, (uint32_t)rank);
        const span part = span_overlap(share, (span){first, first + theirs.vertices});
        if (part.begin < part.end)
            expand(search, theirs.list + (part.begin - first), theirs.list + (part.end - first),
                   found);
        first += theirs.vertices;
    }
}

/* Moves the team's lists to the queue, without their duplicates. The first pass clears their bits
 * and the second sets them again. */
static size_t queue_lists(const search *search) {
    size_t count = 0;
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t rank = 0; rank < search->team.size; rank++) {
            const tally theirs = team_tally(&search->team, rank);
            for (size_t i = 0; i < theirs.vertices; i++) {
                const uint32_t v = theirs.list[i];
                if (bit_is_set(search->visited, v) == pass)
                    continue;
                search->visited[v / 64] ^= (uint64_t)1 << v % 64;
                if (pass)
                    search->searcher->queue[count++] = v;
            }
        }
    }
    return count;
}

/* Makes the lists of the last team_sum() the frontier. */
static void leave(search *search) {
    const tally queued = {.vertices = search->team.rank == 0 ? queue_lists(search) : 0};
    search->frontier = (span){0, team_sum(&search->team, queued).vertices};
}

/* Takes back a level that was too large. It has set bits too, so the bitmap is made anew. */
static void undo_level(search *search, const uint32_t *found, size_t count) {
    for (size_t i = 0; i < count; i++)
        __atomic_store_n(&search->labels[found[i]], NO_LABEL, __ATOMIC_RELAXED);
    team_wait(&search->team);
    make_bitmap_exact(search);
}

bool thin_levels(search *search, size_t most_edges) {
    const searcher *searcher = search->searcher;
    const bfs_tuning *tuning = searcher->tuning;
    const uint32_t rank = search->team.rank;
    const size_t capacity = thin_capacity(&searcher->graph);
    uint32_t *lists = searcher->thin_frontiers + 2 * capacity * rank;
    ASSERT(most_edges <= THIN_EDGES);
    search->unmarked = SIZE_MAX;
    tally own = {.vertices = rank == 0 ? frontier_size(search) : 0,
                 .list = searcher->queue + search->frontier.begin};
    /* It leaves at a smaller size than it enters, so that it does not go back and forth. */
    for (size_t size = team_sum(&search->team, own).vertices;
         4 * size >= 3 * tuning->parallel_vertices; search->depth++) {
        const uint32_t threads = threads_for(size, tuning->vertices_per_thread, search->team.size);
        uint32_t *list = lists + search->depth % 2 * capacity;
        found_list found = {list, NULL, 0, most_edges};
        if (rank < threads)
            expand_share(search, span_share(size, 1, rank, threads), &found);
        const tally next = {(size_t)(found.next - list), .list = list,
                            .overran = found.edges > most_edges};
        const tally total = team_sum(&search->team, next);
        if (total.overran) {
            undo_level(search, list, next.vertices);
            team_sum(&search->team, own);
            leave(search);
            return true;
        }
        own = next;
        size = total.vertices;
    }
    leave(search);
    return false;
}
