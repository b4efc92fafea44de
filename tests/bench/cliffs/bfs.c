/* pb_bfs() and pb_bfs_depths() beside a plain queue, and beside each other. */
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "tests/bench/cliffs/graph_shapes.h"

#include <stdlib.h>
#include <string.h>

/* Small graphs come in different copies, until they have this many vertices and arcs together. */
enum { WORK_PER_RUN = 300000 };

typedef enum { PARENTS, DEPTHS, DEPTHS_BESIDE_PARENTS, TWO_THREADS } call;

static const cliff_row rows[] = {
    [PARENTS] = {"`pb_bfs` ÷ a plain queue", 0.8},
    [DEPTHS] = {"`pb_bfs_depths` ÷ a plain queue", 0.8},
    [DEPTHS_BESIDE_PARENTS] = {"`pb_bfs_depths` ÷ `pb_bfs`", 0.9},
    [TWO_THREADS] = {"`pb_bfs` on two threads ÷ a plain queue", 0.8},
};

typedef struct {
    pb_graph whole, given; /* the second may lack the in-lists */
    uint32_t root;
    bool reaches_little; /* under a tenth of the vertices, and then the queue checks offsets too */
    uint32_t *depths, *output;
} input;

typedef struct {
    call call;
    input *inputs;
    size_t count;
    bool failed;
} searches;

static bool offsets_rise(const uint32_t *offsets, size_t vertices) {
    uint32_t broken = offsets[0];
    for (size_t v = 0; v < vertices; v++)
        broken |= offsets[v + 1] < offsets[v];
    return !broken;
}

/* Returns how many vertices it reached. */
ALWAYS_INLINE size_t plain_queue(const pb_graph *graph, uint32_t root, uint32_t *labels,
                                 bool wants_depths) {
    const uint32_t *offsets = graph->offsets;
    const uint32_t *targets = graph->targets;
    uint32_t *queue = must(malloc(graph->vertices * sizeof *queue));
    memset(labels, 0xFF, graph->vertices * sizeof *labels);
    labels[queue[0] = root] = wants_depths ? 0 : root;
    size_t tail = 1;
    for (size_t head = 0; head < tail; head++) {
        const uint32_t u = queue[head];
        const uint32_t label = wants_depths ? labels[u] + 1 : u;
        for (size_t arc = offsets[u], end = offsets[u + 1]; arc < end; arc++) {
            if (labels[targets[arc]] == UINT32_MAX)
                labels[queue[tail++] = targets[arc]] = label;
        }
    }
    free(queue);
    return tail;
}

static __attribute__((noinline)) size_t plain_parents(const input *in, uint32_t *parents) {
    return plain_queue(&in->given, in->root, parents, false);
}

static __attribute__((noinline)) size_t plain_depths(const input *in, uint32_t *depths) {
    return plain_queue(&in->given, in->root, depths, true);
}

static bool open_searches(draws *draws, cliff_point *point) {
    static const char *const calls[] = {"parents", "depths",  "both", "threads",
                                        "parents", "parents", NULL};
    const graph_recipe drawn_recipe = draw_graph_recipe(draws);
    const bool has_in_lists =
        draw_choice(draws, "in-lists", (const char *const[]){"no", "yes", "yes", NULL});
    const bool from_first =
        draw_choice(draws, "root", (const char *const[]){"random", "first", NULL});
    const size_t drawn = draw_choice(draws, "call", calls);
    searches *all = array_new(1, sizeof *all);
    all->call = drawn <= TWO_THREADS ? (call)drawn : PARENTS;
    for (size_t work = 0; work < WORK_PER_RUN; all->count++) {
        all->inputs = array_grow(all->inputs, all->count, sizeof *all->inputs);
        input *in = &all->inputs[all->count];
        const uint64_t seed = random_at(draws->seed, all->count);
        const graph_recipe recipe = all->count ? recipe_varied(drawn_recipe, seed) : drawn_recipe;
        in->given = in->whole = graph_of_recipe(&recipe, seed, &in->root);
        if (!has_in_lists)
            in->given.in_offsets = in->given.sources = NULL;
        if (!from_first)
            in->root = (uint32_t)(seed % recipe.vertices);
        in->depths = array_new(recipe.vertices, sizeof(uint32_t));
        in->output = array_new(recipe.vertices, sizeof(uint32_t));
        in->reaches_little = 10 * plain_depths(in, in->depths) < recipe.vertices;
        work += (size_t)recipe.vertices + in->whole.offsets[recipe.vertices];
    }
    *point = (cliff_point){&rows[all->call], all};
    return true;
}

static bool gives_depths(const searches *all, side side) {
    return all->call == DEPTHS || (all->call == DEPTHS_BESIDE_PARENTS && side == OURS);
}

static void reset_searches(void *state, side side) {
    const searches *all = state;
    (void)side;
    for (const input *in = all->inputs; in < all->inputs + all->count; in++)
        memset(in->output, 0xDD, in->whole.vertices * sizeof *in->output);
}

static bool run_peer(const input *in, bool depths) {
    const pb_graph *graph = &in->given;
    if (in->reaches_little) {
        const bool has_others = graph->in_offsets && graph->in_offsets != graph->offsets;
        if (!offsets_rise(graph->offsets, graph->vertices) ||
            (has_others && !offsets_rise(graph->in_offsets, graph->vertices)))
            return false;
    }
    return (depths ? plain_depths : plain_parents)(in, in->output) > 0;
}

static void run_searches(void *state, side side) {
    searches *all = state;
    const pb_options *options = all->call == TWO_THREADS ? &(pb_options){.threads = 2} : NULL;
    const bool depths = gives_depths(all, side);
    for (const input *in = all->inputs; in < all->inputs + all->count; in++) {
        if (side == PEER && all->call != DEPTHS_BESIDE_PARENTS)
            all->failed |= !run_peer(in, depths);
        else
            all->failed |= (depths ? pb_bfs_depths : pb_bfs)(&in->given, in->root, in->output,
                                                             options) != PB_OK;
    }
}

static bool is_tree(const input *in) {
    const pb_graph *graph = &in->whole;
    for (uint32_t v = 0; v < graph->vertices; v++) {
        const uint32_t parent = in->output[v];
        if (v == in->root || in->depths[v] == UINT32_MAX) {
            if (parent != (v == in->root ? v : PB_NO_PARENT))
                return false;
            continue;
        }
        size_t arc = graph->in_offsets[v];
        while (arc < graph->in_offsets[v + 1] && graph->sources[arc] != parent)
            arc++;
        if (arc == graph->in_offsets[v + 1] || in->depths[parent] != in->depths[v] - 1)
            return false;
    }
    return true;
}

static bool searches_are_right(void *state, side side) {
    const searches *all = state;
    bool right = !all->failed;
    for (const input *in = all->inputs; right && in < all->inputs + all->count; in++)
        right = gives_depths(all, side)
                    ? memcmp(in->output, in->depths, in->whole.vertices * sizeof *in->depths) == 0
                    : is_tree(in);
    return right;
}

static void close_searches(void *state) {
    searches *all = state;
    for (const input *in = all->inputs; in < all->inputs + all->count; in++) {
        free_lists(&in->whole);
        free(in->depths);
        free(in->output);
    }
    free(all->inputs);
    free(all);
}

CLIFF_KIND(bfs, "bfs", open_searches, reset_searches, run_searches, searches_are_right,
           close_searches);
