/* There are two ways to test arcs. A branch on each is quickest where the CPU can predict it, as in
 * a lattice or a regular tree. Elsewhere batches.c is quicker. Now and then a few vertices are
 * expanded as a probe, to learn which way suits the graph and whether it needs prefetching. */
#include "algos/bfs/expand.h"

enum { PROBED_VERTICES = 12, CLIQUE_DEGREE = 8, TRIAL_VERTICES = 96 };

ALWAYS_INLINE void branch_alone(const search *shared, vertex_run run, found_list *found,
                                bool prefetches) {
    const search own = {.parent_mask = shared->parent_mask, .depth = shared->depth};
    const adjacency out = shared->searcher->graph.out;
    const ptrdiff_t ahead = look_ahead(shared);
    uint32_t *labels = shared->labels;
    uint32_t *next = found->next;
    for (const uint32_t *at = run.first; at < run.end; at++) {
        if (prefetches)
            prefetch_ahead(out, at, run.level_end, ahead);
        next = visit_neighbours(out, *at, labels, label_from(&own, *at), next);
    }
    found->next = next;
}

ALIGNED_LOOPS static NEVER_INLINE void branch_nearby(const search *search, vertex_run run,
                                                     found_list *found) {
    branch_alone(search, run, found, false);
}

ALIGNED_LOOPS static NEVER_INLINE void branch_remote(const search *search, vertex_run run,
                                                     found_list *found) {
    branch_alone(search, run, found, true);
}

/* The same while other threads expand other parts of the level. */
static NEVER_INLINE void branch_shared(const search *shared, vertex_run run, found_list *found) {
    const search own = {.parent_mask = shared->parent_mask, .depth = shared->depth};
    const adjacency out = shared->searcher->graph.out;
    const ptrdiff_t ahead = look_ahead(shared);
    uint32_t *labels = shared->labels;
    found_list list = *found;
    for (const uint32_t *at = run.first; at < run.end; at++) {
        prefetch_ahead(out, at, run.level_end, ahead);
        const size_t u = *at;
        const span arcs = {out.offsets[u], out.offsets[u + 1]};
        if ((list.edges += arcs.end - arcs.begin) > list.most_edges)
            break;
        const uint32_t label = label_from(&own, (uint32_t)u);
        for (size_t arc = arcs.begin; arc < arcs.end; arc++) {
            const uint32_t v = out.ends[arc];
            if (LOAD(&labels[v]) == NO_LABEL) {
                STORE(&labels[v], label);
                *list.next++ = v;
            }
        }
    }
    *found = list;
}

typedef struct {
    size_t vertices, edges, found;
    size_t changes; /* vertices whose branches went otherwise than those before them */
    size_t jumps;   /* vertices whose data lay far from that of the one before */
    size_t shifts;  /* vertices whose list was that of the one before, shifted along */
} probe_counts;

static arc_pattern pattern_of(const searcher *searcher, probe_counts counts) {
    const bfs_tuning *tuning = searcher->tuning;
    const size_t words = searcher->graph.vertices + searcher->graph.arcs;
    arc_pattern pattern = {.holds_for = tuning->probe_every};
    const bool is_large = words > tuning->regular_prefetch_from;
    const bool jumps = 2 * counts.jumps > counts.vertices;
    /* The next level of a lattice lies beside this one, and finds most of its lines in cache. */
    const bool is_lattice = 4 * counts.shifts > counts.vertices;
    pattern.is_remote =
        jumps && (is_large || (!is_lattice && searcher->graph.vertices > tuning->cached_vertices));
    pattern.is_scattered = is_large || (jumps && words > tuning->prefetch_from);
    pattern.needs_bitmap =
        pattern.is_scattered && searcher->graph.vertices > tuning->cached_vertices;
    /* The first two vertices had none before them. Batches that go by the bitmap prefetch the
     * labels of what they find, which makes up for handling it. */
    const size_t mispredicted = counts.changes - min_size(counts.changes, 2);
    const size_t handled =
        counts.vertices +
        (pattern.needs_bitmap ? 0 : min_size(counts.found / 2, 2 * counts.vertices));
    /* The bitmap also spares a cache miss for many arcs that find nothing. */
    const size_t in_vain =
        pattern.needs_bitmap ? counts.edges - min_size(counts.found, counts.edges) : 0;
    pattern.is_regular =
        mispredicted * tuning->misprediction_cost + in_vain / 4 <= handled * tuning->batching_cost;
    return pattern;
}

/* A vertex's branches are taken to be predicted if the same of its arcs find something as for one
 * of the two vertices before it, since two sides of a frontier may alternate in the queue. They
 * also are if its list is the last one's shifted along, as in a lattice, or is long, ends where
 * that did and finds next to nothing, as in a clique. */
static arc_pattern probe(const search *search, vertex_run run, found_list *found) {
    const adjacency out = search->searcher->graph.out;
    const ptrdiff_t ahead = look_ahead(search);
    uint32_t *labels = search->labels;
    found_list list = *found;
    size_t changes = 0;
    size_t jumps = 0;
    size_t shifts = 0;
    uint64_t earlier[2] = {0};
    uint32_t last_source = *run.first;
    uint32_t last_target = 0;
    size_t last_degree = 0;
    for (const uint32_t *at = run.first; at < run.end && list.next != list.full; at++) {
        prefetch_ahead(out, at, run.level_end, ahead);
        const uint32_t u = *at;
        const span arcs = {out.offsets[u], out.offsets[u + 1]};
        if ((list.edges += arcs.end - arcs.begin) > list.most_edges)
            break;
        const uint32_t label = label_from(search, u);
        const uint32_t *before = list.next;
        uint64_t hits = 1;
        uint32_t v = last_target;
        for (size_t arc = arcs.begin; arc < arcs.end; arc++) {
            v = out.ends[arc];
            hits *= 2;
            if (LOAD(&labels[v]) == NO_LABEL) {
                STORE(&labels[v], label);
                *list.next++ = v;
                hits++;
            }
        }
        const bool is_shifted =
            (v - u == last_target - last_source) & (arcs.end - arcs.begin == last_degree);
        const bool is_like_last = is_shifted | ((v - last_target <= 1) & (list.next - before <= 1) &
                                                (last_degree > CLIQUE_DEGREE));
        changes += (size_t)((hits != earlier[0]) & (hits != earlier[1]) & !is_like_last);
        shifts += is_shifted;
        last_degree = arcs.end - arcs.begin;
        jumps += (size_t)are_apart(u, last_source) | (size_t)are_apart(v, last_target);
        earlier[1] = earlier[0];
        earlier[0] = hits;
        last_source = u;
        last_target = v;
    }
    const probe_counts counts = {(size_t)(run.end - run.first),
                                 list.edges - found->edges,
                                 (size_t)(list.next - found->next),
                                 changes,
                                 jumps,
                                 shifts};
    *found = list;
    return pattern_of(search->searcher, counts);
}

/* A batch handles every arc to a vertex that was unvisited when the batch began. Where neighbouring
 * vertices share most of their new neighbours, that costs more than the branches that it saves. */
static void try_batches(search *search, vertex_run run, found_list *found) {
    const uint32_t *before = found->next;
    const size_t candidates = expand_in_batches(search, run, found);
    const size_t allowed = search->searcher->tuning->most_repeats * (size_t)(found->next - before);
    search->pattern.is_regular = candidates > allowed + TRIAL_VERTICES / 4;
}

static size_t next_run_length(const arc_pattern *pattern) {
    if (pattern->holds_for == 0)
        return PROBED_VERTICES;
    return pattern->is_regular || pattern->needs_bitmap
               ? pattern->holds_for
               : min_size(pattern->holds_for, TRIAL_VERTICES);
}

void expand(search *search, const uint32_t *first, const uint32_t *end, found_list *found) {
    arc_pattern *pattern = &search->pattern;
    while (first < end && found->next != found->full && found->edges <= found->most_edges) {
        const size_t count = min_size((size_t)(end - first), next_run_length(pattern));
        const vertex_run run = {first, first + count, end};
        first += count;
        if (pattern->holds_for == 0) {
            *pattern = probe(search, run, found);
            continue;
        }
        pattern->holds_for -= count;
        if (!pattern->is_regular)
            try_batches(search, run, found);
        else if (found->most_edges != SIZE_MAX)
            branch_shared(search, run, found);
        else
            (pattern->is_remote ? branch_remote : branch_nearby)(search, run, found);
    }
}
