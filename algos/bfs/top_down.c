/* Top-down levels: each frontier vertex offers itself as a parent to its neighbours. */
#include "algos/bfs/steps.h"

#include <string.h>

enum {
    /* Vertices ahead: a list's bounds are fetched first, and the list itself half way. */
    LOOK_AHEAD = 16,
    PREFETCHED_LINES = 4,     /* of a list; the hardware follows longer ones */
    BUFFERED_VERTICES = 1024, /* per atomic claim on the queue */
    VERTICES_PER_TASK = 64,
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

static size_t expand_alone(const search *search) {
    const adjacency out = search->searcher->graph.out;
    uint32_t *restrict queue = search->searcher->queue;
    uint32_t *restrict parents = search->parents;
    uint64_t *restrict visited = search->visited;
    const span frontier = search->frontier;
    size_t tail = frontier.end;
    for (size_t at = frontier.begin; at < frontier.end; at++) {
        prefetch_lists(out, queue, at, tail);
        const uint32_t u = queue[at];
        const uint32_t *end = out.ends + out.offsets[u + 1];
        for (const uint32_t *v = out.ends + out.offsets[u]; v < end; v++) {
            if (bit_is_set(visited, *v))
                continue;
            visited[*v / 64] |= (uint64_t)1 << *v % 64;
            parents[*v] = u;
            queue[tail++] = *v;
        }
    }
    return tail - frontier.end;
}

size_t top_down_serial(search *search) {
    const tally own = {.vertices = search->team.rank == 0 ? expand_alone(search) : 0};
    return team_sum(&search->team, own).vertices;
}

/* Room for `count` vertices in the next frontier. */
static uint32_t *reserve(const search *search, size_t count) {
    const size_t first =
        __atomic_fetch_add(&search->team.counters->queued, count, __ATOMIC_RELAXED);
    return search->searcher->queue + search->frontier.end + (first - search->queued);
}

/* Ends a level in which this thread has reserved room for `own` vertices. */
static size_t count_reserved(search *search, size_t own) {
    const size_t count = team_sum(&search->team, (tally){.vertices = own}).vertices;
    search->queued += count;
    return count;
}

/* Whether this call was the one that set the bit. */
ALWAYS_INLINE bool claim_bit(uint64_t *bitmap, uint32_t index) {
    const uint64_t bit = (uint64_t)1 << index % 64;
    return !(__atomic_fetch_or(&bitmap[index / 64], bit, __ATOMIC_RELAXED) & bit);
}

size_t top_down_atomic(search *search) {
    const adjacency out = search->searcher->graph.out;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = frontier_size(search);
    uint64_t *visited = search->visited;
    /* A small frontier may be all hubs, and so goes out a vertex at a time. */
    const size_t grain =
        min_size(divide_up(size, 16 * (size_t)search->team.size), VERTICES_PER_TASK);
    uint32_t found[BUFFERED_VERTICES];
    size_t count = 0;
    for (span task; team_take(&search->team, size, grain, &task);) {
        for (size_t at = task.begin; at < task.end; at++) {
            prefetch_lists(out, frontier, at, size);
            const uint32_t u = frontier[at];
            const uint32_t *end = out.ends + out.offsets[u + 1];
            for (const uint32_t *v = out.ends + out.offsets[u]; v < end; v++) {
                if (bit_is_set(visited, *v) || !claim_bit(visited, *v))
                    continue;
                search->parents[*v] = u;
                found[count++ % BUFFERED_VERTICES] = *v;
                if (count % BUFFERED_VERTICES == 0)
                    memcpy(reserve(search, BUFFERED_VERTICES), found, sizeof found);
            }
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
        const uint32_t *ends = out.ends + out.offsets[u] - starts[owner];
        for (const size_t stop = min_size(starts[owner + 1], edges.end); edges.begin < stop;) {
            /* A store whose place hung on each lookup would hold up the lookups after it. */
            const size_t last = min_size(edges.begin + 64, stop) - 1;
            uint64_t unvisited = 0;
            for (; edges.begin <= last; edges.begin++)
                unvisited = 2 * unvisited + !bit_is_set(visited, ends[edges.begin]);
            for (; unvisited; unvisited &= unvisited - 1)
                candidates[count++] = (discovery){ends[last - lowest_bit(unvisited)], u};
        }
    }
    return count;
}

/* A hash of the pair of cache lines that holds the vertex's bit. Threads own equal runs of buckets,
 * so they share out any part of the graph evenly, and never write to the same line. */
ALWAYS_INLINE size_t bucket_of(uint32_t vertex) {
    return vertex / (128 * WORDS_PER_LINE) * 0x9E3779B1U >> (32 - BUCKET_BITS);
}

/* Sorts the candidates in `scratch`. Bucket b ends up at sorted[starts[b], starts[b + 1]). */
static void post(mailbox *box, size_t count) {
    memset(box->starts, 0, sizeof box->starts);
    for (size_t i = 0; i < count; i++)
        box->starts[bucket_of(box->scratch[i].vertex)]++;
    for (size_t bucket = 1; bucket <= BUCKETS; bucket++)
        box->starts[bucket] += box->starts[bucket - 1];
    for (size_t i = 0; i < count; i++)
        box->sorted[--box->starts[bucket_of(box->scratch[i].vertex)]] = box->scratch[i];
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
        __builtin_prefetch(&search->parents[kept[min_size(i + LOOK_AHEAD, survivors - 1)].vertex],
                           1);
        search->parents[place[i] = kept[i].vertex] = kept[i].parent;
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
    const span buckets = team_share(team, BUCKETS, 1);
    const size_t edges = number_edges(search);
    const size_t rounds = divide_up(edges, (size_t)team->size * VIRTUAL_SLICE);
    size_t kept = 0;
    for (size_t round = 0; round < rounds; round++) {
        if (round > 0)
            team_wait(team);
        const span slice =
            span_share(edges, 1, round * team->size + team->rank, rounds * team->size);
        post(own, propose(search, slice, own->scratch));
        team_wait(team);
        for (size_t i = 0; i < team->size; i++) {
            const mailbox *box = &boxes[(team->rank + i) % team->size];
            const uint32_t first = box->starts[buckets.begin];
            kept += deduplicate(search, box->sorted + first, box->starts[buckets.end] - first,
                                own->scratch);
        }
    }
    return count_reserved(search, kept);
}
