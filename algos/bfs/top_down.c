/* Top-down levels: each frontier vertex offers itself as a parent to its neighbours. */
#include "algos/bfs/steps.h"

#include <omp.h>
#include <string.h>

enum {
    /* Vertices ahead: a list's bounds are fetched first, and the list itself half way. */
    LOOK_AHEAD = 16,
    BUFFERED_VERTICES = 1024, /* per atomic claim on the queue */
    VERTICES_PER_TASK = 64,
};

ALWAYS_INLINE void prefetch_lists(adjacency out, const uint32_t *queue, size_t at, size_t end) {
    if (at + LOOK_AHEAD < end)
        __builtin_prefetch(&out.offsets[queue[at + LOOK_AHEAD]]);
    if (at + LOOK_AHEAD / 2 < end)
        __builtin_prefetch(&out.ends[out.offsets[queue[at + LOOK_AHEAD / 2]]]);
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

size_t top_down_atomic(const search *search) {
    const adjacency out = search->searcher->graph.out;
    uint32_t *queue = search->searcher->queue;
    uint64_t *visited = search->visited;
    const span frontier = search->frontier;
    const size_t task =
        min_size(divide_up(frontier.end - frontier.begin, 16 * (size_t)search->searcher->threads),
                 VERTICES_PER_TASK);
    size_t tail = frontier.end;
#pragma omp parallel num_threads(search->searcher->threads) firstprivate(out, visited)
    {
        uint32_t found[BUFFERED_VERTICES];
        size_t count = 0;
#pragma omp for schedule(dynamic, task) nowait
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

/* Walks a slice of the virtual queue. Threads may write one vertex's parent at the same time. */
static size_t propose(const search *search, span edges, discovery *restrict candidates) {
    const adjacency out = search->searcher->graph.out;
    const uint32_t *frontier = search->searcher->queue + search->frontier.begin;
    const size_t size = search->frontier.end - search->frontier.begin;
    const uint32_t *starts = search->searcher->edge_starts;
    const uint64_t *visited = search->visited;
    size_t owner = 0;
    for (size_t step = (size_t)1 << log2_up(size); step /= 2;)
        owner += owner + step < size && starts[owner + step] <= edges.begin ? step : 0;

    size_t count = 0;
    for (; edges.begin < edges.end; owner++) {
        prefetch_lists(out, frontier, owner, size);
        const uint32_t u = frontier[owner];
        const uint32_t *ends = out.ends + out.offsets[u] - starts[owner];
        for (const size_t stop = min_size(starts[owner + 1], edges.end); edges.begin < stop;
             edges.begin++) {
            candidates[count] = (discovery){ends[edges.begin], u};
            count += !bit_is_set(visited, ends[edges.begin]);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&search->parents[candidates[min_size(i + LOOK_AHEAD, count - 1)].vertex],
                           1);
        uint32_t *parent = &search->parents[candidates[i].vertex];
        if (__atomic_load_n(parent, __ATOMIC_RELAXED) == NO_PARENT) {
            __atomic_store_n(parent, candidates[i].parent, __ATOMIC_RELAXED);
            candidates[kept++] = candidates[i];
        }
    }
    return kept;
}

/* No two candidates are the same edge, so exactly one for each vertex finds its own write. */
static void keep_survivors(const search *search, discovery *candidates, size_t count,
                           size_t *tail) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        candidates[kept] = candidates[i];
        kept += search->parents[candidates[i].vertex] == candidates[i].parent;
    }
    uint32_t *place = search->searcher->queue + __atomic_fetch_add(tail, kept, __ATOMIC_RELAXED);
    for (size_t i = 0; i < kept; i++) {
        place[i] = candidates[i].vertex;
        claim_bit(search->visited, candidates[i].vertex);
    }
}

/* The frontier's edges, laid end to end but never written out, are cut into equal slices. */
size_t top_down_virtual(const search *search) {
    const searcher *searcher = search->searcher;
    const size_t size = search->frontier.end - search->frontier.begin;
    uint32_t *starts = searcher->edge_starts;
    uint32_t total = 0;
    size_t tail = search->frontier.end;
#pragma omp parallel num_threads(searcher->threads)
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
        discovery *candidates = searcher->candidates + thread * VIRTUAL_SLICE;
        for (size_t round = 0; round < rounds; round++) {
            const span edges = span_share(total, 1, round * team + thread, rounds * team);
            const size_t count = propose(search, edges, candidates);
#pragma omp barrier
            keep_survivors(search, candidates, count, &tail);
        }
    }
    return tail;
}
