/* Short lists are copied end to end into a batch, and a long list is cut into batches where it
 * lies. A batch's targets are tested into the bits of a word, and only the unvisited ones are
 * handled. */
#include "algos/bfs/batches.h"

enum {
    /* Lists are copied this many arcs at a time, so that the length of a short one decides no
     * branch. */
    COPIED_ARCS = 8,
    BATCH_ARCS = 64,       /* a bit of one word for each */
    PREFETCHED_ARCS = 128, /* of a long list */
    LONG_LIST = 32,
    LONG_LISTS_AHEAD = 3, /* a long list suggests more, and those need more than their first line */
};

/* Arc i leads to targets[i], and offers labels[i & label_mask]. `targets` can be read on to a
 * multiple of COPIED_ARCS. */
typedef struct {
    const uint32_t *targets, *labels;
    size_t label_mask, count;
} arc_batch;

typedef struct {
    const search *search;
    found_list *found;
    size_t candidates;
    size_t pending_count;
    discovery pending[BATCH_ARCS]; /* from the batch before, while their labels are fetched */
} batch_follower;

/* A bit for each target that is unvisited, by the labels or by the bitmap. */
ALWAYS_INLINE uint64_t unvisited_targets(const uint32_t *labels, const uint64_t *visited,
                                         bool by_bitmap, arc_batch batch) {
    const size_t count = batch.count;
    const uint32_t *targets = batch.targets;
    uint64_t bits = 0;
    for (size_t end = round_up(count, COPIED_ARCS); end > 0; end -= COPIED_ARCS) {
        uint32_t some = 0;
        UNROLL
        for (size_t i = 1; i <= COPIED_ARCS; i++)
            some = 2 * some + (by_bitmap ? bit_is_set(visited, targets[end - i])
                                         : LOAD(&labels[targets[end - i]]) >> 31);
        bits = bits << COPIED_ARCS | some;
    }
    return (by_bitmap ? ~bits : bits) & UINT64_MAX >> (64 - count);
}

/* A vertex may be a target twice. Both labels are then right, but it is listed only once. */
ALWAYS_INLINE void follow_by_labels(batch_follower *follower, arc_batch batch) {
    uint32_t *labels = follower->search->labels;
    uint32_t *next = follower->found->next;
    size_t candidates = 0;
    for (uint64_t left = unvisited_targets(labels, NULL, false, batch); left; left &= left - 1) {
        const size_t at = lowest_bit(left);
        const uint32_t v = batch.targets[at];
        const uint32_t before = LOAD(&labels[v]);
        STORE(&labels[v], batch.labels[at & batch.label_mask]);
        *next = v;
        next += before >> 31;
        candidates++;
    }
    follower->found->next = next;
    follower->candidates += candidates;
}

ALWAYS_INLINE void adopt_pending(batch_follower *follower) {
    uint32_t *labels = follower->search->labels;
    uint32_t *next = follower->found->next;
    for (size_t i = 0, count = follower->pending_count; i < count; i++) {
        const discovery pending = follower->pending[i];
        if (LOAD(&labels[pending.vertex]) == NO_LABEL) {
            STORE(&labels[pending.vertex], pending.label);
            *next++ = pending.vertex;
        }
    }
    follower->found->next = next;
}

/* Where the labels are out of cache, the bitmap spares most reads of them. It may lack any bits, so
 * the labels have the last word, one batch later. */
ALWAYS_INLINE void follow_by_bitmap(batch_follower *follower, arc_batch batch) {
    uint32_t *labels = follower->search->labels;
    uint64_t *visited = follower->search->visited;
    const uint64_t unvisited = unvisited_targets(labels, visited, true, batch);
    adopt_pending(follower);
    size_t pending = 0;
    for (uint64_t left = unvisited; left; left &= left - 1) {
        const size_t at = lowest_bit(left);
        const uint32_t v = batch.targets[at];
        const uint64_t before = LOAD(&visited[v / 64]);
        const uint64_t after = before | (uint64_t)1 << v % 64;
        __builtin_prefetch(&labels[v], 1);
        STORE(&visited[v / 64], after);
        follower->pending[pending] = (discovery){v, batch.labels[at & batch.label_mask]};
        pending += before != after;
    }
    follower->pending_count = pending;
}

/* Returns whether to go on. */
ALWAYS_INLINE bool follow(batch_follower *follower, arc_batch batch) {
    found_list *found = follower->found;
    if ((found->edges += batch.count) > found->most_edges)
        return false;
    if (follower->search->pattern.needs_bitmap)
        follow_by_bitmap(follower, batch);
    else
        follow_by_labels(follower, batch);
    return found->next != found->full;
}

static NEVER_INLINE bool follow_copies(batch_follower *follower, uint32_t *targets,
                                       const uint32_t *labels, size_t count) {
    for (size_t i = 0; i < COPIED_ARCS; i++)
        targets[count + i] = targets[0];
    return follow(follower, (arc_batch){targets, labels, SIZE_MAX, count});
}

ALWAYS_INLINE void prefetch_list(const uint32_t *list, size_t count) {
    UNROLL
    for (size_t arc = 0; arc < PREFETCHED_ARCS; arc += CACHE_LINE / sizeof *list)
        __builtin_prefetch(list + min_size(arc, count));
}

/* `count` is a multiple of COPIED_ARCS. */
static NEVER_INLINE bool follow_list(batch_follower *follower, const uint32_t *list, uint32_t label,
                                     size_t count) {
    for (size_t first = 0; first < count; first += BATCH_ARCS) {
        if (first % PREFETCHED_ARCS == 0 && count - first > PREFETCHED_ARCS)
            prefetch_list(list + first + PREFETCHED_ARCS, count - first - PREFETCHED_ARCS);
        if (!follow(follower,
                    (arc_batch){list + first, &label, 0, min_size(count - first, BATCH_ARCS)}))
            return false;
    }
    return true;
}

ALWAYS_INLINE void batch_lists(batch_follower *follower, vertex_run run, bool prefetches) {
    const search own = {.parent_mask = follower->search->parent_mask,
                        .depth = follower->search->depth};
    const adjacency out = follower->search->searcher->graph.out;
    const size_t all_arcs = follower->search->searcher->graph.arcs;
    const ptrdiff_t ahead = look_ahead(follower->search);
    uint32_t targets[BATCH_ARCS + COPIED_ARCS];
    uint32_t labels[BATCH_ARCS];
    size_t count = 0;
    for (const uint32_t *at = run.first; at < run.end; at++) {
        if (prefetches)
            prefetch_ahead(out, at, run.level_end, ahead);
        const size_t u = *at;
        const uint32_t label = label_from(&own, (uint32_t)u);
        span arcs = {out.offsets[u], out.offsets[u + 1]};
        if (__builtin_expect(arcs.end - arcs.begin >= LONG_LIST, 0)) {
            const size_t most = (arcs.end - arcs.begin) / COPIED_ARCS * COPIED_ARCS;
            if (prefetches && run.level_end - at > LONG_LISTS_AHEAD)
                prefetch_list(out.ends + out.offsets[at[LONG_LISTS_AHEAD]],
                              degree_of(out, at[LONG_LISTS_AHEAD]));
            if (!follow_list(follower, out.ends + arcs.begin, label, most))
                return;
            arcs.begin += most;
        }
        do {
            const size_t copied = min_size(arcs.end - arcs.begin, COPIED_ARCS);
            if (__builtin_expect(arcs.begin + COPIED_ARCS <= all_arcs, 1))
                memcpy(targets + count, out.ends + arcs.begin, COPIED_ARCS * sizeof label);
            else if (copied > 0)
                memcpy(targets + count, out.ends + arcs.begin, copied * sizeof label);
            for (size_t i = 0; i < COPIED_ARCS; i++)
                labels[count + i] = label;
            if (__builtin_expect((count += copied) > BATCH_ARCS - COPIED_ARCS, 0)) {
                if (!follow_copies(follower, targets, labels, count))
                    return;
                count = 0;
            }
        } while (__builtin_expect((arcs.begin += COPIED_ARCS) < arcs.end, 0));
    }
    if (count > 0)
        follow_copies(follower, targets, labels, count);
}

size_t expand_in_batches(const search *search, vertex_run run, found_list *found) {
    batch_follower follower;
    follower.search = search;
    follower.found = found;
    follower.candidates = follower.pending_count = 0;
    if (search->pattern.is_scattered)
        batch_lists(&follower, run, true);
    else
        batch_lists(&follower, run, false);
    adopt_pending(&follower);
    return follower.candidates;
}
