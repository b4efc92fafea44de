#include "tests/bench/cliffs/graph_shapes.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VERTICES = 3000000, MOST_EDGES = 4000000 };

typedef struct {
    uint32_t *from, *to;
    size_t count, room;
    uint32_t base; /* the number of the current part's first vertex */
    uint64_t seed, drawn;
} edge_maker;

static uint32_t below(edge_maker *maker, size_t limit) {
    return (uint32_t)((random_at(maker->seed, maker->drawn++) >> 32) * limit >> 32);
}

static void join(edge_maker *maker, size_t from, size_t to) {
    if (maker->count == maker->room) {
        maker->room = 2 * maker->room + 64;
        maker->from = must(realloc(maker->from, maker->room * sizeof *maker->from));
        maker->to = must(realloc(maker->to, maker->room * sizeof *maker->to));
    }
    maker->from[maker->count] = maker->base + (uint32_t)from;
    maker->to[maker->count] = maker->base + (uint32_t)to;
    maker->count += from != to;
}

/* Each shape adds the edges that belong to vertex v of n. It makes its own use of the degree. */
typedef void shape_maker(edge_maker *maker, size_t v, size_t n, size_t degree);

static void path(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)degree;
    join(maker, v, min_size(v + 1, n - 1));
}

static void tree(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)n;
    join(maker, v ? (v - 1) / (degree + 1) : 0, v);
}

static void random_tree(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)n, (void)degree;
    join(maker, below(maker, v), v);
}

static void deep_tree(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)n;
    join(maker, v ? v - 1 - below(maker, min_size(v, 2 * degree * degree)) : 0, v);
}

/* A path of hubs, among which the other vertices are dealt out. */
static void stars(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)n;
    join(maker, v < degree ? v - (v > 0) : v % degree, v);
}

static void lattice(edge_maker *maker, size_t v, size_t n, size_t width, size_t dimensions) {
    for (size_t axis = 1, step = 1; axis <= dimensions; axis++, step *= width) {
        if (v + step < n && (axis == dimensions || v / step % width + 1 < width))
            join(maker, v, v + step);
    }
}

static void grid(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)degree;
    lattice(maker, v, n, (size_t)sqrt((double)n), 2);
}

static void strip(edge_maker *maker, size_t v, size_t n, size_t degree) {
    lattice(maker, v, n, degree + 1, 2);
}

static void cube(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)degree;
    lattice(maker, v, n, (size_t)cbrt((double)n), 3);
}

static void hypercube(edge_maker *maker, size_t v, size_t n, size_t degree) {
    for (size_t bit = 0; bit < min_size(2 * degree + 8, log2_up(n)); bit++) {
        if ((v | (size_t)1 << bit) < n)
            join(maker, v, v | (size_t)1 << bit);
    }
}

/* Edges to random vertices nearby in the plane, as in a road network or a mesh. */
static void planar(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t width = (size_t)sqrt((double)n) + 1;
    for (size_t i = min_size(degree, 4) + (below(maker, 3) == 0); i > 0; i--) {
        const size_t heading = below(maker, 4);
        join(maker, v, min_size(v + (heading ? width + heading - 2 : 1), n - 1));
    }
}

/* Watts and Strogatz's ring, with one edge in fifty led elsewhere. */
static void small_world(edge_maker *maker, size_t v, size_t n, size_t degree) {
    for (size_t i = 1; i <= degree; i++)
        join(maker, v, below(maker, 50) ? (v + i) % n : below(maker, n));
}

static void uniform(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)v;
    for (size_t i = 0; i < degree; i++) {
        const size_t from = below(maker, n);
        join(maker, from, below(maker, n));
    }
}

/* Preferential attachment: an end of a random earlier edge is drawn by its degree. */
static void power_law(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)n;
    for (size_t i = 0; i < degree && v > 0; i++) {
        const uint32_t *ends = below(maker, 2) ? maker->from : maker->to;
        const size_t recent = min_size((v - 1) * degree, maker->count);
        const size_t other =
            recent ? ends[maker->count - 1 - below(maker, recent)] - maker->base : 0;
        const bool inwards = below(maker, 2);
        join(maker, inwards ? v : other % v, inwards ? other % v : v);
    }
}

static void kronecker(edge_maker *maker, size_t v, size_t n, size_t degree) {
    (void)v;
    for (size_t i = 0; i < degree; i++) {
        size_t from = 0;
        size_t to = 0;
        for (uint64_t bit = 0, random = 0; bit < log2_up(n); bit++, random >>= 8) {
            random = bit % 8 ? random : random_at(maker->seed, maker->drawn++);
            const uint8_t draw = (uint8_t)random; /* Graph500's quadrants, out of 256 */
            from = 2 * from + (draw >= 195);
            to = 2 * to + (size_t)((draw >= 146) ^ (draw >= 195) ^ (draw >= 243));
        }
        join(maker, from % n, to % n);
    }
}

static void bipartite(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t few = n / 16 + 1;
    for (size_t i = 0; v >= few && i < degree; i++) {
        const size_t other = below(maker, few);
        join(maker, i % 2 ? v : other, i % 2 ? other : v);
    }
}

/* Twelve layers, with random edges from each to the next. */
static void layers(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t width = n / 12 + 1;
    for (size_t i = 0, next = v - v % width + width; i <= degree && next < n; i++)
        join(maker, v, next + below(maker, min_size(width, n - next)));
}

/* Every arc leads to a later vertex, so most roots reach only a part. */
static void acyclic(edge_maker *maker, size_t v, size_t n, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        join(maker, v, v + below(maker, n - v));
}

static void components(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t size = n / 7 + 1;
    for (size_t i = 0, first = v - v % size; i <= degree; i++)
        join(maker, v, first + below(maker, min_size(size, n - first)));
}

static void chain_of_cliques(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t size = 2 * degree + 1;
    path(maker, v, n, degree);
    for (size_t other = v + 2; other < min_size(v - v % size + size, n); other++)
        join(maker, v, other);
}

/* A path that ends in a clique. */
static void lollipop(edge_maker *maker, size_t v, size_t n, size_t degree) {
    const size_t size = min_size((size_t)sqrt((double)(2 * n * degree)), n);
    path(maker, v, n, degree);
    for (size_t other = v + 2; v >= n - size && other < n; other++)
        join(maker, v, other);
}

#define SHAPES(X)                                                                                  \
    X(path)                                                                                        \
    X(tree)                                                                                        \
    X(random_tree)                                                                                 \
    X(deep_tree)                                                                                   \
    X(stars)                                                                                       \
    X(grid)                                                                                        \
    X(strip)                                                                                       \
    X(cube)                                                                                        \
    X(hypercube)                                                                                   \
    X(planar)                                                                                      \
    X(small_world)                                                                                 \
    X(uniform)                                                                                     \
    X(power_law)                                                                                   \
    X(kronecker) X(bipartite) X(layers) X(acyclic) X(components) X(chain_of_cliques) X(lollipop)
#define NAME_OF(shape) #shape,
#define MAKER_OF(shape) shape,
static const char *const shape_names[] = {SHAPES(NAME_OF) NULL};
static shape_maker *const shape_makers[] = {SHAPES(MAKER_OF)};

static uint32_t draw_degree(draws *draws, const char *name, uint32_t vertices) {
    const size_t most = min_size(min_size(vertices / 2 + 1, 40), MOST_EDGES / vertices + 1);
    return (uint32_t)draw_number(draws, name, 1, most);
}

graph_recipe draw_graph_recipe(draws *draws) {
    static const char *const joints[] = {"none", "apart", "edge", "overlay", "none", "none", NULL};
    graph_recipe recipe = {
        .vertices = (uint32_t)max_size(draw_number(draws, "vertices", 10, MOST_VERTICES), 2)};
    graph_part *parts = recipe.parts;
    parts[0].shape = draw_choice(draws, "shape", shape_names);
    parts[0].vertices = recipe.vertices;
    parts[0].degree = draw_degree(draws, "degree", recipe.vertices);
    const size_t joint = draw_choice(draws, "joint", joints);
    recipe.joint = joint <= JOINT_OVERLAY ? (graph_joint)joint : JOINT_NONE;
    if (recipe.joint != JOINT_NONE) {
        parts[1].shape = draw_choice(draws, "second", shape_names);
        const size_t percent = min_size(draw_number(draws, "percent", 5, 95), 99);
        parts[1].vertices = (uint32_t)max_size(recipe.vertices * percent / 100, 1);
        parts[1].degree = draw_degree(draws, "second-degree", parts[1].vertices);
        parts[0].vertices -= recipe.joint == JOINT_OVERLAY ? 0 : parts[1].vertices;
    }
    recipe.directed =
        draw_choice(draws, "directed", (const char *const[]){"no", "yes", "no", NULL}) == 1;
    recipe.shuffled = draw_choice(draws, "shuffled", (const char *const[]){"no", "yes", NULL});
    return recipe;
}

graph_recipe recipe_varied(graph_recipe recipe, uint64_t seed) {
    graph_part *parts = recipe.parts;
    const uint64_t cut = random_mix(seed) % 256;
    for (size_t i = 0; i < 2; i++)
        parts[i].vertices -= (uint32_t)(parts[i].vertices * cut / 1024);
    recipe.vertices = parts[0].vertices + (recipe.joint == JOINT_OVERLAY ? 0 : parts[1].vertices);
    return recipe;
}

typedef struct {
    uint32_t *offsets, *ends;
} lists;

/* Sorts the `count` pairs by `keys`, stably. */
static lists group_by(const uint32_t *keys, const uint32_t *ends, size_t count, uint32_t vertices) {
    const lists made = {array_new(vertices + (size_t)2, sizeof(uint32_t)),
                        array_new(count + 1, sizeof(uint32_t))};
    for (size_t i = 0; i < count; i++)
        made.offsets[keys[i] + 2]++;
    for (size_t v = 2; v <= vertices; v++)
        made.offsets[v] += made.offsets[v - 1];
    for (size_t i = 0; i < count; i++)
        made.ends[made.offsets[keys[i] + 1]++] = ends[i];
    return made;
}

static lists transpose(lists given, uint32_t vertices, uint32_t *scratch) {
    for (uint32_t v = 0; v < vertices; v++) {
        for (size_t arc = given.offsets[v]; arc < given.offsets[v + 1]; arc++)
            scratch[arc] = v;
    }
    return group_by(given.ends, scratch, given.offsets[vertices], vertices);
}

/* Returns vertex 0's new number. */
static uint32_t shuffle(edge_maker *maker, uint32_t vertices) {
    uint32_t *numbers = array_new(vertices, sizeof *numbers);
    for (uint32_t v = 0; v < vertices; v++) {
        const uint32_t other = below(maker, v + (size_t)1);
        numbers[v] = numbers[other];
        numbers[other] = v;
    }
    for (size_t i = 0; i < maker->count; i++) {
        maker->from[i] = numbers[maker->from[i]];
        maker->to[i] = numbers[maker->to[i]];
    }
    const uint32_t first = numbers[0];
    free(numbers);
    return first;
}

pb_graph graph_of_recipe(const graph_recipe *recipe, uint64_t seed, uint32_t *first) {
    edge_maker maker = {.seed = seed};
    join(&maker, 0, 0); /* so that the arrays exist */
    for (const graph_part *part = recipe->parts; part < recipe->parts + 2; part++) {
        for (size_t v = 0; v < part->vertices; v++)
            shape_makers[part->shape](&maker, v, part->vertices, part->degree);
        maker.base = recipe->joint == JOINT_OVERLAY ? 0 : recipe->parts[0].vertices;
    }
    maker.base = 0;
    if (recipe->joint == JOINT_EDGE)
        join(&maker, recipe->parts[0].vertices - 1, recipe->parts[0].vertices);
    *first = recipe->shuffled ? shuffle(&maker, recipe->vertices) : 0;
    for (size_t i = 0, count = maker.count; !recipe->directed && i < count; i++)
        join(&maker, maker.to[i], maker.from[i]);
    const lists unsorted = group_by(maker.to, maker.from, maker.count, recipe->vertices);
    const lists out = transpose(unsorted, recipe->vertices, maker.from);
    const lists in = recipe->directed ? transpose(out, recipe->vertices, maker.from) : out;
    free(unsorted.offsets);
    free(unsorted.ends);
    free(maker.from);
    free(maker.to);
    return (pb_graph){recipe->vertices, out.offsets, out.ends, in.offsets, in.ends};
}

void free_lists(const pb_graph *graph) {
    if (graph->in_offsets != graph->offsets) {
        free((void *)graph->in_offsets);
        free((void *)graph->sources);
    }
    free((void *)graph->offsets);
    free((void *)graph->targets);
}
