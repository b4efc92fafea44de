/* Top-down levels that go by the bitmap. Each frontier vertex labels its unvisited neighbours. */
#include "algos/bfs/steps.h"

#include <string.h>

enum {
    /* Vertices ahead: a list's bounds are fetched first, and the list itself half way. */
    LOOK_AHEAD = 16,
    PREFETCHED_LINES = 4,     /* of a list; the hardware follows longer ones */
    BUFFERED_VERTICES = 1024, /* per atomic claim on the queue */
};

ALWAYS_INLINE void prefetch_lists(adjacency out, const uint32_t *queue, size_t at, size_t end) {
    if (at + LOOK_AHEAD < end)
        __builtin_prefetch(&out.offsets[queue[at + LOOK_AHEAD]]);
    if (at + LOOK_AHEAD / 2 < end) {
        const uint32_t *bounds = &out.offsets[queue[at + LOOK_AHEAD / 2]];
        UNROLL
        for (size_t line = 0; line < PREFETCHED_LINES; line++)
            __builtin_prefetch(
                &out.ends[min_size(bounds[0] + line * CACHE_LINE / sizeof(uint32_t), bounds[1])]);
    }
}

/* A bit for each of up to 64 vertices that is not visited. Nothing branches on a lookup, and there
 * is no store whose place hangs on one, which would hold up those after it. */
ALWAYS_INLINE uint64_t unvisited_among(const uint64_t *visited, const uint32_t *vertices,
                                       size_t count) {
    ASSERT(count >= 1 && count <= 64);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++) /* forwards, for the hardware's prefetcher */
        bits = bits >> 1 | (uint64_t)bit_is_set(visited, vertices[i]) << 63;
    return ~bits >> (64 - count);
}

ALWAYS_INLINE size_t visit(const search *search, uint32_t u, uint32_t v, size_t tail) {
    /* Most arcs find nothing, and the hint leaves them one taken branch instead of two. */
    if (__builtin_expect(bit_is_set(search->visited, v), 1))
        return tail;
    search->visited[v / 64] |= (uint64_t)1 << v % 64;
    search->labels[v] = label_from(search, u);
    search->searcher->queue[tail] = v;
    return tail + 1;
}

static size_t expand_alone(const search *shared) {
    const search own = *shared;
    const adjacency out = own.searcher->graph.out;
    const uint32_t *queue = own.searcher->queue;
    /* Early levels test without branches. In later ones so few arcs find anything that a branch on
     * each is predicted. */
    const bool is_early =
        own.reached < own.searcher->graph.vertices / own.searcher->tuning->early_share;
    size_t tail = own.frontier.end;
    for (size_t at = own.frontier.begin; at < own.frontier.end; at++) {
        prefetch_lists(out, queue, at, tail);
        const uint32_t u = queue[at];
        const size_t end = out.offsets[u + 1];
        size_t arc = out.offsets[u];
        for (; is_early && arc < end; arc += 64) {
            uint64_t left = unvisited_among(own.visited, out.ends + arc, min_size(end - arc, 64));
            for (; left; left &= left - 1)
                tail = visit(&own, u, out.ends[arc + lowest_bit(left)], tail);
        }
        for (; arc < end; arc++)
            tail = visit(&own, u, out.ends[arc], tail);
    }
    return tail - own.frontier.end;
}

size_t top_down_serial(search *search) {
    const tally own = {.vertices = search->team.rank == 0 ? expand_alone(search) : 0};
    return team_sum(&search->team, own).vertices;
}

/* Room for `count` vertices in the next frontier. */
static uint32_t *reserve(const search *search, size_t count) {
    const size_t first = __atomic_fetch_add(search->reserved, count, __ATOMIC_RELAXED);
    return search->searcher->queue + search->frontier.end + (first - search->reserved_before);
}

/* Ends a level in which this thread has reserved room for `own` vertices. */
static size_t count_reserved(search *search, size_t own) {
    const size_t count = team_sum(&search->team, (tally){.vertices = own}).vertices;
    search->reserved_before += count;
    return count;
}

/* Whether this call was the one that set the bit. */
ALWAYS_INLINE bool claim_bit(uint64_t *bitmap, uint32_t index) {
    const uint64_t bit = (uint64_t)1 << index % 64;
    return !(__atomic_fetch_or(&bitmap[index / 64], bit, __ATOMIC_RELAXED) & bit);
}

/* A small frontier may consist of vertices with long lists, so its tasks are small too. */
static size_t vertices_per_task(const search *search) {
    const size_t tasks = 16 * (size_t)search->team.size;
    return min_size(divide_up(frontier_size(search), tasks),
                    search->searcher->tuning->vertices_per_task);
}

size_t top_down_atomic(search *search) {
    const adjacency out = search->searcher->graph.out;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = frontier_size(search);
    uint64_t *visited = search->visited;
    uint32_t found[BUFFERED_VERTICES];
    size_t count = 0;
#pragma omp for schedule(dynamic, vertices_per_task(search)) nowait
    for (size_t at = 0; at < size; at++) {
        prefetch_lists(out, frontier, at, size);
        const uint32_t u = frontier[at];
        const uint32_t *end = out.ends + out.offsets[u + 1];
        for (const uint32_t *v = out.ends + out.offsets[u]; v < end; v++) {
            if (bit_is_set(visited, *v) || !claim_bit(visited, *v))
                continue;
            search->labels[*v] = label_from(search, u);
            found[count++ % BUFFERED_VERTICES] = *v;
            if (count % BUFFERED_VERTICES == 0)
                memcpy(reserve(search, BUFFERED_VERTICES), found, sizeof found);
        }
    }
    const size_t left = count % BUFFERED_VERTICES;
    memcpy(reserve(search, left), found, left * sizeof *found);
    return count_reserved(search, count);
}

/* Lists the edges to unvisited vertices in a slice of the virtual queue. */
static size_t propose(const search *search, span edges, discovery *restrict candidates) {
    const adjacency out = search->searcher->graph.out;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = frontier_size(search);
    const uint32_t *starts = search->searcher->edge_starts;
    const uint64_t *visited = search->visited;
    ASSERT(edges.end - edges.begin <= VIRTUAL_SLICE);
    size_t owner = 0;
    for (size_t step = (size_t)1 << log2_up(size); step /= 2;)
        owner += owner + step < size && starts[owner + step] <= edges.begin ? step : 0;

    size_t count = 0;
    for (; edges.begin < edges.end; owner++) {
        prefetch_lists(out, frontier, owner, size);
        const uint32_t u = frontier[owner];
        const uint32_t label = label_from(search, u);
        const uint32_t *ends = out.ends + out.offsets[u] - starts[owner];
        for (const size_t stop = min_size(starts[owner + 1], edges.end); edges.begin < stop;) {
            const size_t some = min_size(stop - edges.begin, 64);
            for (uint64_t left = unvisited_among(visited, ends + edges.begin, some); left;
                 left &= left - 1)
                candidates[count++] = (discovery){ends[edges.begin + lowest_bit(left)], label};
            edges.begin += some;
        }
    }
    return count;
}

/* Threads own equal runs of the bitmap's words. */
ALWAYS_INLINE size_t owner_of(uint32_t vertex, uint64_t scale) {
    return vertex / 64 * scale >> 32;
}

/* Sorts the candidates in `scratch` by owner, a lane at a time. It pads them to whole rows with a
 * copy, which the owner drops like any other duplicate. */
static void post(mailbox *box, size_t count, size_t threads, size_t words) {
    const uint64_t scale = ((uint64_t)threads << 32) / words;
    for (; count % LANES; count++)
        box->scratch[count] = box->scratch[0];
    uint32_t *starts = memset(box->starts, 0, (threads * LANES + 1) * sizeof *starts);
    for (size_t pass = 0; pass < 2; pass++) {
        for (const discovery *row = box->scratch; row < box->scratch + count; row += LANES) {
            discovery items[LANES];
            uint32_t places[LANES];
            memcpy(items, row, sizeof items);
            UNROLL
            for (size_t i = 0; i < LANES; i++)
                places[i] = starts[owner_of(items[i].vertex, scale) * LANES + i] += pass ? -1U : 1;
            UNROLL
            for (size_t i = 0; i < LANES; i++) {
                if (pass)
                    box->sorted[places[i]] = items[i];
            }
        }
        for (size_t i = 1; !pass && i <= threads * LANES; i++)
            starts[i] += starts[i - 1];
    }
}

/* Keeps the first candidate for each vertex. Only their owner sees them, so nothing is atomic. */
static size_t deduplicate(const search *search, const discovery *candidates, size_t count,
                          discovery *restrict kept) {
    uint64_t *visited = search->visited;
    size_t survivors = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t v = candidates[i].vertex;
        const uint64_t word = visited[v / 64];
        kept[survivors] = candidates[i];
        survivors += ~word >> v % 64 & 1;
        visited[v / 64] = word | (uint64_t)1 << v % 64;
    }
    uint32_t *place = reserve(search, survivors);
    for (size_t i = 0; i < survivors; i++) {
        __builtin_prefetch(&search->labels[kept[min_size(i + LOOK_AHEAD, survivors - 1)].vertex],
                           1);
        search->labels[place[i] = kept[i].vertex] = kept[i].label;
    }
    return survivors;
}

/* Fills `edge_starts`, and returns the frontier's edges. */
static size_t number_edges(search *search) {
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    uint32_t *starts = search->searcher->edge_starts;
    const span share = team_share(&search->team, frontier_size(search), 1);
    uint32_t own = 0;
    for (size_t i = share.begin; i < share.end; i++)
        starts[i + 1] = own += degree_of(search->searcher->graph.out, frontier[i]);
    const size_t total = team_sum(&search->team, (tally){.edges = own}).edges;
    const uint32_t before = (uint32_t)team_sum_before(&search->team, search->team.rank).edges;
    for (size_t i = share.begin; i < share.end; i++)
        starts[i + 1] += before;
    if (search->team.rank == 0)
        starts[0] = 0;
    team_wait(&search->team);
    return total;
}

/* The frontier's edges, laid end to end but never written out, are cut into equal slices. Each
 * thread sends what it finds to the vertices' owners, which removes duplicates across all threads.
 */
size_t top_down_virtual(search *search) {
    const team *team = &search->team;
    mailbox *boxes = search->searcher->mailboxes;
    mailbox *own = &boxes[team->rank];
    const size_t words = bitmap_words(search->searcher->graph.vertices);
    const size_t edges = number_edges(search);
    const size_t slice_edges = min_size(search->searcher->tuning->slice_edges, VIRTUAL_SLICE);
    const size_t rounds = divide_up(edges, team->size * slice_edges);
    size_t kept = 0;
    for (size_t round = 0; round < rounds; round++) {
        if (round > 0)
            team_wait(team);
        const span slice =
            span_share(edges, 1, round * team->size + team->rank, rounds * team->size);
        post(own, propose(search, slice, own->scratch), team->size, words);
        team_wait(team);
        for (size_t i = 0; i < team->size; i++) {
            const mailbox *box = &boxes[(team->rank + i) % team->size];
            const uint32_t *starts = box->starts + (size_t)team->rank * LANES;
            kept += deduplicate(search, box->sorted + starts[0], starts[LANES] - starts[0],
                                own->scratch);
        }
    }
    return count_reserved(search, kept);
}
