/* Long runs of thin levels, as in meshes and road networks, where a level takes microseconds.
 *
 * Each thread lists the vertices that it finds. Laid end to end, the lists are the next frontier,
 * and each thread takes an equal part of it. That is mostly its own list again, so it stays in its
 * own region of the graph, and a level costs one barrier.
 *
 * Nothing is locked. The bitmap may lose a bit when two threads write one word, so it only filters,
 * and a vertex is visited once it has a parent. Two threads may find a vertex at the same moment,
 * but either parent is right, and listing it twice only repeats a little work. */
#include "algos/bfs/steps.h"

enum {
    /* Lists are copied to a batch this many arcs at a time, so that the length of a short one
     * decides no branch. */
    COPIED_ARCS = 8,
    BATCH_ARCS = 64, /* a bit of one word for each */
    LOOK_AHEAD = 16, /* vertices ahead for a list, and twice that for its bounds */
    /* A mispredicted branch costs about what branches save on this many vertices. */
    VERTICES_PER_SURPRISE = 4,
    USUAL_SURPRISES = 8, /* in any level, as at the corners of a lattice's frontier */
    BATCHED_TURNS = 64,  /* after one in which branches failed */
};

typedef struct {
    uint32_t targets[BATCH_ARCS + COPIED_ARCS], sources[BATCH_ARCS];
    discovery pending[BATCH_ARCS]; /* from the batch before, while their parents are fetched */
    size_t pending_count;
} arc_batch;

/* What one thread has found in a level, and the edges that it has met on the way. */
typedef struct {
    uint32_t *vertices;
    size_t count, edges;
} found_list;

/* Appends the pending vertices at `next`, and returns their end. */
ALWAYS_INLINE uint32_t *adopt_pending(uint32_t *parents, const arc_batch *batch, uint32_t *next) {
    for (size_t i = 0, count = batch->pending_count; i < count; i++) {
        const discovery found = batch->pending[i];
        if (__atomic_load_n(&parents[found.vertex], __ATOMIC_RELAXED) == PB_NO_PARENT) {
            __atomic_store_n(&parents[found.vertex], found.parent, __ATOMIC_RELAXED);
            *next++ = found.vertex;
        }
    }
    return next;
}

/* Adopts the pending vertices, and replaces them with the batch's unvisited targets. */
ALWAYS_INLINE uint32_t *follow_arcs(uint64_t *visited, uint32_t *parents, arc_batch *batch,
                                    size_t count, uint32_t *next) {
    for (size_t i = 0; i < COPIED_ARCS; i++)
        batch->targets[count + i] = batch->targets[0];
    uint64_t seen = UINT64_MAX;
    for (size_t end = round_up(count, COPIED_ARCS); end > 0; end -= COPIED_ARCS) {
        UNROLL
        for (size_t i = 1; i <= COPIED_ARCS; i++)
            seen = 2 * seen + bit_is_set(visited, batch->targets[end - i]);
    }
    next = adopt_pending(parents, batch, next);
    size_t pending = 0;
    for (uint64_t left = ~seen & UINT64_MAX >> (BATCH_ARCS - count); left; left &= left - 1) {
        const uint32_t v = batch->targets[lowest_bit(left)];
        const uint32_t u = batch->sources[lowest_bit(left)];
        const uint64_t before = __atomic_load_n(&visited[v / 64], __ATOMIC_RELAXED);
        const uint64_t after = before | (uint64_t)1 << v % 64;
        __builtin_prefetch(&parents[v], 1);
        __atomic_store_n(&visited[v / 64], after, __ATOMIC_RELAXED);
        batch->pending[pending] = (discovery){v, u};
        pending += before != after;
    }
    batch->pending_count = pending;
    return next;
}

ALWAYS_INLINE void prefetch_ahead(adjacency out, const uint32_t *frontier) {
    const uint32_t *list = out.ends + out.offsets[frontier[LOOK_AHEAD]];
    __builtin_prefetch(&out.offsets[frontier[2 * (size_t)LOOK_AHEAD]]);
    __builtin_prefetch(list);
    __builtin_prefetch(list + COPIED_ARCS - 1);
}

/* Branches on every arc, and leaves the bitmap behind. It counts the vertices that differed from
 * the last but one in which of their arcs found something, as a guess at the mispredictions. Two
 * sides of a frontier may alternate in its list. */
static size_t expand_branching(const search *search, const uint32_t *frontier, size_t size,
                               size_t most_edges, found_list *found) {
    const adjacency out = search->searcher->graph.out;
    uint32_t *parents = search->parents;
    uint32_t *next = found->vertices + found->count;
    size_t edges = found->edges;
    size_t surprises = 0;
    uint64_t earlier[2] = {0};
    for (size_t at = 0; at < size; at++) {
        if (at + 2 * (size_t)LOOK_AHEAD < size)
            prefetch_ahead(out, frontier + at);
        const uint32_t u = frontier[at];
        const span arcs = {out.offsets[u], out.offsets[u + 1]};
        if ((edges += arcs.end - arcs.begin) > most_edges)
            break;
        uint64_t pattern = 1;
        for (size_t arc = arcs.begin; arc < arcs.end; arc++) {
            const uint32_t v = out.ends[arc];
            pattern *= 2;
            if (__atomic_load_n(&parents[v], __ATOMIC_RELAXED) == PB_NO_PARENT) {
                __atomic_store_n(&parents[v], u, __ATOMIC_RELAXED);
                *next++ = v;
                pattern++;
            }
        }
        surprises += pattern != earlier[1];
        earlier[1] = earlier[0];
        earlier[0] = pattern;
    }
    found->count = (size_t)(next - found->vertices);
    found->edges = edges;
    return surprises;
}

static void expand_batched(const search *search, const uint32_t *frontier, size_t size,
                           size_t most_edges, found_list *found) {
    const adjacency out = search->searcher->graph.out;
    const size_t all_arcs = search->searcher->graph.arcs;
    uint32_t *parents = search->parents;
    uint32_t *next = found->vertices + found->count;
    size_t edges = found->edges;
    arc_batch batch;
    batch.pending_count = 0;
    uint64_t *visited = search->visited;
    size_t count = 0;
    span following = {out.offsets[frontier[0]], out.offsets[frontier[0] + 1]};
    for (size_t at = 0; at < size && (edges += following.end - following.begin) <= most_edges;
         at++) {
        if (at + 2 * (size_t)LOOK_AHEAD < size)
            prefetch_ahead(out, frontier + at);
        const uint32_t u = frontier[at];
        span arcs = following;
        const uint32_t *bounds = &out.offsets[frontier[min_size(at + 1, size - 1)]];
        following = (span){bounds[0], bounds[1]};
        for (; arcs.begin < arcs.end; arcs.begin += COPIED_ARCS) {
            const size_t copied = min_size(arcs.end - arcs.begin, COPIED_ARCS);
            if (__builtin_expect(arcs.begin + COPIED_ARCS <= all_arcs, 1))
                memcpy(batch.targets + count, out.ends + arcs.begin, COPIED_ARCS * sizeof u);
            else
                memcpy(batch.targets + count, out.ends + arcs.begin, copied * sizeof u);
            for (size_t i = 0; i < COPIED_ARCS; i++)
                batch.sources[count + i] = u;
            if ((count += copied) > BATCH_ARCS - COPIED_ARCS) {
                next = follow_arcs(visited, parents, &batch, count, next);
                count = 0;
            }
        }
    }
    if (count > 0)
        next = follow_arcs(visited, parents, &batch, count, next);
    next = adopt_pending(parents, &batch, next);
    found->count = (size_t)(next - found->vertices);
    found->edges = edges;
}

/* Branches are quicker where they can be predicted, as in a lattice, and batches elsewhere. Both
 * give up once they have met more than `most_edges`. */
static void expand(search *search, const uint32_t *frontier, size_t size, size_t most_edges,
                   found_list *found) {
    if (search->batched_turns > 0) {
        search->batched_turns--;
        expand_batched(search, frontier, size, most_edges, found);
    } else if (expand_branching(search, frontier, size, most_edges, found) >
               USUAL_SURPRISES + size / VERTICES_PER_SURPRISE) {
        search->batched_turns = BATCHED_TURNS;
    }
}

/* Expands a share of the team's lists, laid end to end. */
static void expand_share(search *search, span share, size_t most_edges, found_list *found) {
    for (size_t rank = 0, first = 0; first < share.end; rank++) {
        const tally theirs = team_tally(&search->team, (uint32_t)rank);
        const span part = span_overlap(share, (span){first, first + theirs.vertices});
        if (part.begin < part.end)
            expand(search, theirs.list + (part.begin - first), part.end - part.begin, most_edges,
                   found);
        first += theirs.vertices;
    }
}

/* An observer is owed exact counts, and a misaligned store can tear. */
static uint32_t threads_on_level(const search *search, size_t size) {
    const bool may_share = !search->observer.level && is_aligned(search->parents, sizeof(uint32_t));
    const bfs_tuning *tuning = search->searcher->tuning;
    return may_share && size >= tuning->parallel_vertices
               ? threads_for(size, tuning->vertices_per_thread, search->team.size)
               : 1;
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

/* Takes back a level that was too large, and brings the bitmap and the queue up to date. */
static void leave(search *search, tally frontier, found_list found) {
    const size_t vertices = search->searcher->graph.vertices;
    for (size_t i = 0; i < found.count; i++)
        __atomic_store_n(&search->parents[found.vertices[i]], PB_NO_PARENT, __ATOMIC_RELAXED);
    team_wait(&search->team);
    const span words = own_words(search);
    tally visited = {0};
    for (size_t word = words.begin; word < words.end; word++) {
        uint8_t flags[64] = {0};
        for (size_t i = 0; i < min_size(vertices - 64 * word, 64); i++)
            flags[i] = search->parents[64 * word + i] != PB_NO_PARENT;
        visited.vertices += count_bits(search->visited[word] = pack_flags(flags));
    }
    search->reached = team_sum(&search->team, visited).vertices;
    team_sum(&search->team, frontier);
    const tally queued = {.vertices = search->team.rank == 0 ? queue_lists(search) : 0};
    search->frontier = (span){0, team_sum(&search->team, queued).vertices};
}

void thin_levels(search *search, size_t most_edges) {
    const searcher *searcher = search->searcher;
    const uint32_t rank = search->team.rank;
    const size_t capacity = thin_capacity(&searcher->graph);
    uint32_t *lists = searcher->thin_frontiers + 2 * capacity * rank;
    ASSERT(most_edges <= THIN_EDGES);
    tally own = {.vertices = rank == 0 ? frontier_size(search) : 0,
                 .list = searcher->queue + search->frontier.begin};
    size_t size = team_sum(&search->team, own).vertices;
    for (size_t level = 0; size > 0; level++) {
        const uint32_t threads = threads_on_level(search, size);
        found_list found = {.vertices = lists + level % 2 * capacity};
        if (rank < threads)
            expand_share(search, span_share(size, 1, rank, threads), most_edges, &found);
        /* A thread that has the whole frontier needs no barrier until that has grown. */
        while (threads == 1 && rank == 0 && found.edges <= most_edges) {
            bfs_observe(search->observer, false, size, found.edges);
            if (own.vertices < size || !found.count || threads_on_level(search, found.count) > 1)
                break;
            size = found.count;
            own = (tally){.vertices = size, .list = found.vertices};
            found = (found_list){.vertices = lists + ++level % 2 * capacity};
            expand(search, own.list, size, most_edges, &found);
        }
        const tally next = {found.count, .list = found.vertices,
                            .overran = found.edges > most_edges};
        const tally total = team_sum(&search->team, next);
        if (total.overran) {
            leave(search, own, found);
            return;
        }
        own = next;
        size = total.vertices;
    }
    search->frontier = (span){0, 0};
}
