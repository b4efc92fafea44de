/* Top-down levels: each frontier vertex offers itself as a parent to its neighbours. */
#include "algos/bfs/steps.h"

#include <omp.h>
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

size_t top_down_serial(const search *search) {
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
    return tail;
}

/* Whether this call was the one that set the bit. */
ALWAYS_INLINE bool claim_bit(uint64_t *bitmap, uint32_t index) {
    const uint64_t bit = (uint64_t)1 << index % 64;
    return !(__atomic_fetch_or(&bitmap[index / 64], bit, __ATOMIC_RELAXED) & bit);
}

/* A small frontier may be all hubs, and so goes out a vertex at a time. */
static size_t task_size(const search *search) {
    const size_t size = search->frontier.end - search->frontier.begin;
    return min_size(divide_up(size, 16 * (size_t)search->searcher->threads), VERTICES_PER_TASK);
}

size_t top_down_atomic(const search *search) {
    const adjacency out = search->searcher->graph.out;
    uint32_t *queue = search->searcher->queue;
    uint64_t *visited = search->visited;
    const span frontier = search->frontier;
    size_t tail = frontier.end;
#pragma omp parallel num_threads(search->searcher->threads) firstprivate(out, visited)
    {
        uint32_t found[BUFFERED_VERTICES];
        size_t count = 0;
#pragma omp for schedule(dynamic, task_size(search)) nowait
        for (size_t at = frontier.begin; at < frontier.end; at++) {
            prefetch_lists(out, queue, at, frontier.end);
            const uint32_t u = queue[at];
            const uint32_t *end = out.ends + out.offsets[u + 1];
            for (const uint32_t *v = out.ends + out.offsets[u]; v < end; v++) {
                if (bit_is_set(visited, *v) || !claim_bit(visited, *v))
                    continue;
                search->parents[*v] = u;
                found[count++] = *v;
                if (count == BUFFERED_VERTICES) {
                    memcpy(queue + __atomic_fetch_add(&tail, count, __ATOMIC_RELAXED), found,
                           sizeof found);
                    count = 0;
                }
            }
        }
        memcpy(queue + __atomic_fetch_add(&tail, count, __ATOMIC_RELAXED), found,
               count * sizeof *found);
    }
    return tail;
}

/* Lists the edges to unvisited vertices in a slice of the virtual queue. */
static size_t propose(const search *search, span edges, discovery *restrict candidates) {
    const adjacency out = search->searcher->graph.out;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = search->frontier.end - search->frontier.begin;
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

/* Threads own equal runs of the bitmap's words. */
ALWAYS_INLINE size_t owner_of(uint32_t vertex, uint64_t scale) {
    return vertex / 64 * scale >> 32;
}

/* Sorts candidates by owner. Owner t's end up at sorted[starts[t], starts[t + 1]). */
static void post(const discovery *candidates, size_t count, discovery *sorted, uint32_t *starts,
                 size_t team, uint64_t scale) {
    if (team == 2) { /* counters this few would wait on each other */
        size_t front = 0;
        for (size_t i = 0; i < count; i++) {
            sorted[front] = sorted[count - 1 - (i - front)] = candidates[i];
            front += 1 - owner_of(candidates[i].vertex, scale);
        }
        memcpy(starts, (uint32_t[]){0, (uint32_t)front, (uint32_t)count}, 3 * sizeof *starts);
        return;
    }
    memset(starts, 0, (team + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[owner_of(candidates[i].vertex, scale)]++;
    for (size_t owner = 1; owner <= team; owner++)
        starts[owner] += starts[owner - 1];
    for (size_t i = 0; i < count; i++)
        sorted[--starts[owner_of(candidates[i].vertex, scale)]] = candidates[i];
}

/* Keeps the first candidate for each vertex. Only their owner sees them, so nothing is atomic. */
static void deduplicate(const search *search, const discovery *candidates, size_t count,
                        discovery *restrict kept, size_t *tail) {
    uint64_t *visited = search->visited;
    size_t survivors = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t v = candidates[i].vertex;
        const uint64_t word = visited[v / 64];
        kept[survivors] = candidates[i];
        survivors += ~word >> v % 64 & 1;
        visited[v / 64] = word | (uint64_t)1 << v % 64;
    }
    uint32_t *place =
        search->searcher->queue + __atomic_fetch_add(tail, survivors, __ATOMIC_RELAXED);
    for (size_t i = 0; i < survivors; i++) {
        __builtin_prefetch(&search->parents[kept[min_size(i + LOOK_AHEAD, survivors - 1)].vertex],
                           1);
        search->parents[place[i] = kept[i].vertex] = kept[i].parent;
    }
}

/* The frontier's edges, laid end to end but never written out, are cut into equal slices. Each
 * thread sends what it finds to the vertices' owners, which removes duplicates across all threads.
 */
size_t top_down_virtual(const search *search) {
    const searcher *searcher = search->searcher;
    const size_t size = search->frontier.end - search->frontier.begin;
    uint32_t *starts = searcher->edge_starts;
    uint32_t total = 0;
    size_t tail = search->frontier.end;
#pragma omp parallel num_threads(min_size(searcher->threads, MAX_OWNERS))
    {
#pragma omp for
        for (size_t i = 0; i < size; i++)
            starts[i + 1] =
                degree_of(searcher->graph.out, searcher->queue[search->frontier.begin + i]);
#pragma omp single
        for (size_t i = 0; i <= size; i++)
            starts[i] = total += i ? starts[i] : 0;

        const size_t thread = (size_t)omp_get_thread_num();
        const size_t team = (size_t)omp_get_num_threads();
        const size_t rounds = divide_up(total, team * VIRTUAL_SLICE);
        const uint64_t scale = ((uint64_t)team << 32) / bitmap_words(searcher->graph.vertices);
        mailbox *own = &searcher->mailboxes[thread];
        for (size_t round = 0; round < rounds; round++) {
            const span edges = span_share(total, 1, round * team + thread, rounds * team);
            post(own->scratch, propose(search, edges, own->scratch), own->sorted, own->starts, team,
                 scale);
#pragma omp barrier
            for (size_t i = 0; i < team; i++) {
                const mailbox *box = &searcher->mailboxes[(thread + i) % team];
                deduplicate(search, box->sorted + box->starts[thread],
                            box->starts[thread + 1] - box->starts[thread], own->scratch, &tail);
            }
#pragma omp barrier
        }
    }
    return tail;
}
