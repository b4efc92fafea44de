#include "cli/families/bfs/roots.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Trial searches start at random arcs. With this many, a part that has a tenth of the arcs is
 * missed once in 800 times. Rejecting roots stops after as much work as this many whole searches.
 */
enum { TRIAL_SEARCHES = 64 };
enum { UNKNOWN, ACCEPTED, REJECTED };

typedef struct {
    const graph *graph;
    uint32_t *queue;
    size_t queued;
    uint8_t *met; /* all zero between searches */
    uint8_t *verdicts;
} explorer;

/* The arcs that `root` reaches, counted only until there are `enough`. Meeting an accepted root is
 * enough too. It leaves the vertices that it met in the queue. */
static size_t reach(explorer *self, uint32_t root, size_t enough) {
    const adjacency out = self->graph->out;
    size_t arcs = degree_of(out, root);
    self->queue[0] = root;
    self->met[root] = true;
    self->queued = 1;
    for (size_t next = 0; next < self->queued && arcs < enough; next++) {
        const uint32_t u = self->queue[next];
        for (size_t arc = out.offsets[u]; arc < out.offsets[u + 1]; arc++) {
            const uint32_t v = out.ends[arc];
            if (self->met[v])
                continue;
            self->met[v] = true;
            self->queue[self->queued++] = v;
            arcs += self->verdicts[v] == ACCEPTED ? enough : degree_of(out, v);
        }
    }
    for (size_t i = 0; i < self->queued; i++)
        self->met[self->queue[i]] = false;
    return arcs;
}

/* No vertex that the last search met can reach more than its root did. */
static void reject_met(explorer *self) {
    for (size_t i = 0; i < self->queued; i++)
        self->verdicts[self->queue[i]] = REJECTED;
}

static uint32_t source_of(const graph *graph, size_t arc) {
    uint32_t first = 0;
    for (uint32_t count = graph->vertices; count > 1; count -= count / 2)
        first += graph->out.offsets[first + count / 2] <= arc ? count / 2 : 0;
    return first;
}

static size_t widest_reach(explorer *self, uint64_t seed, uint32_t *widest_root) {
    size_t widest = 0;
    for (size_t i = 0; i < TRIAL_SEARCHES && widest < self->graph->arcs; i++) {
        const uint32_t root = source_of(self->graph, random_at(seed, i) % self->graph->arcs);
        if (self->verdicts[root] == REJECTED)
            continue;
        const size_t arcs = reach(self, root, SIZE_MAX);
        reject_met(self);
        *widest_root = arcs > widest ? root : *widest_root;
        widest = max_size(widest, arcs);
    }
    memset(self->verdicts, UNKNOWN, self->graph->vertices);
    return widest;
}

size_t roots_draw(const graph *graph, uint64_t seed, uint32_t *roots, size_t wanted,
                  error_info *error) {
    const size_t vertices = graph->vertices;
    uint32_t *candidates = buffer_new(vertices * (2 * sizeof(uint32_t) + 2), error);
    if (!candidates)
        return 0;
    uint8_t *marks = memset(candidates + 2 * vertices, 0, 2 * vertices);
    explorer self = {graph, candidates + vertices, 0, marks, marks + vertices};
    const size_t bulk = divide_up(widest_reach(&self, seed, roots), 2);
    size_t left = 0;
    for (uint32_t v = 0; v < vertices; v++) {
        candidates[left] = v;
        left += degree_of(graph->out, v) > 0;
    }
    size_t count = 0;
    for (size_t draw = 0, wasted = 0;
         count < wanted && left > 0 && wasted <= TRIAL_SEARCHES * graph->arcs; draw++) {
        const size_t pick = random_at(random_mix(seed), draw) % left;
        const uint32_t root = candidates[pick];
        candidates[pick] = candidates[--left];
        if (self.verdicts[root] == REJECTED)
            continue;
        const size_t arcs = reach(&self, root, bulk);
        if (arcs >= bulk) {
            self.verdicts[roots[count++] = root] = ACCEPTED;
        } else {
            reject_met(&self);
            wasted += arcs;
        }
    }
    free(candidates);
    return max_size(count, 1); /* the widest trial's root stays first if none was accepted */
}
