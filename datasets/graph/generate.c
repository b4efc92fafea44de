#include "datasets/graph/edges.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"

/* Graph500's quadrant probabilities 0.57, 0.19, 0.19 and 0.05, as cumulative 16-bit thresholds. */
enum { UP_TO_A = 37356, UP_TO_B = 49807, UP_TO_C = 62259, PARALLEL_FROM = 1 << 14 };

/* The chance, in 16 bits, that a junction starts a second road. A quarter of those repeat its
 * first, which leaves the mean degree of 2.44 that the road networks of the United States have. */
enum { SECOND_ROAD = 19200 };

size_t graph_generated_edges(graph_kind kind, uint32_t scale, size_t edge_factor) {
    return (kind == GRAPH_MESH ? 3 : graph_is_lattice(kind) ? 2 : edge_factor) << scale;
}

/* A seeded bijection on `scale` bits, so that an id says nothing of a vertex's degree. */
static uint32_t scramble(uint64_t vertex, uint32_t scale, uint64_t key) {
    const uint64_t mask = ((uint64_t)1 << scale) - 1;
    for (uint32_t round = 0; round < 3; round++) {
        vertex = (vertex + (key >> 16 * round)) * 0x9E3779B97F4A7C15U & mask;
        vertex ^= vertex >> (scale + 1) / 2;
    }
    return (uint32_t)vertex;
}

static edge kronecker_edge(uint64_t random, uint32_t scale, uint64_t key) {
    uint64_t from = 0;
    uint64_t to = 0;
    for (uint32_t done = 0; done < scale; done += 4) {
        const uint64_t draws = random_mix(random + done);
        UNROLL
        for (uint32_t i = 0; i < 4; i++) {
            const uint16_t draw = (uint16_t)(draws >> 16 * i);
            from = 2 * from + (draw >= UP_TO_B);
            to = 2 * to + (uint64_t)((draw >= UP_TO_A) ^ (draw >= UP_TO_B) ^ (draw >= UP_TO_C));
        }
    }
    const uint64_t mask = ((uint64_t)1 << scale) - 1;
    return (edge){scramble(from & mask, scale, key), scramble(to & mask, scale, key)};
}

typedef enum { RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT, HEADINGS } heading;

/* A lattice is numbered row by row. An edge that would leave it is a self-loop, which is dropped.
 */
static edge lattice_edge(size_t from, heading heading, uint32_t scale) {
    const size_t width = (size_t)1 << (scale + 1) / 2;
    const size_t column = from % width + (heading == DOWN_LEFT ? SIZE_MAX : heading != DOWN);
    const size_t to = from - from % width + (heading == RIGHT ? 0 : width) + column;
    return (edge){(uint32_t)from, (uint32_t)(column < width && to >> scale == 0 ? to : from)};
}

/* A grid whose every cell is cut into two triangles, by either diagonal. */
static edge mesh_edge(size_t index, uint64_t random, uint32_t scale) {
    const edge side = lattice_edge(index / 3, RIGHT, scale);
    if (index % 3 == DOWN_RIGHT && random & 1 && side.to != side.from)
        return lattice_edge(side.to, DOWN_LEFT, scale);
    return lattice_edge(index / 3, (heading)(index % 3), scale);
}

/* Every junction but the last has a road to a later one, so these make a winding spanning tree.
 * The second roads close its loops. */
static edge road_edge(size_t index, uint64_t random, uint32_t scale) {
    edge road = lattice_edge(index / 2, (heading)(random % HEADINGS), scale);
    if (index % 2)
        return random >> 48 < SECOND_ROAD ? road : (edge){road.from, road.from};
    if (road.to == road.from)
        road = lattice_edge(road.from, DOWN, scale);
    return road.to != road.from ? road : lattice_edge(road.from, RIGHT, scale);
}

bool graph_generate(edge_list *list, graph_kind kind, uint32_t scale, size_t edge_factor,
                    uint64_t seed, error_info *error) {
    const size_t count = list->count = graph_generated_edges(kind, scale, edge_factor);
    const uint32_t mask = (uint32_t)(((uint64_t)1 << scale) - 1);
    const uint64_t key = random_mix(~seed);
    edge *edges = list->edges = buffer_new(count * sizeof *edges, error);
    list->vertices = mask + 1;
    if (!edges)
        return false;
#pragma omp parallel for if (count >= PARALLEL_FROM)
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = random_at(seed, i);
        edges[i] = kind == GRAPH_KRONECKER ? kronecker_edge(random, scale, key)
                   : kind == GRAPH_UNIFORM
                       ? (edge){(uint32_t)random & mask, (uint32_t)(random >> 32) & mask}
                   : kind == GRAPH_GRID ? lattice_edge(i / 2, (heading)(i % 2), scale)
                   : kind == GRAPH_MESH ? mesh_edge(i, random, scale)
                                        : road_edge(i, random, scale);
    }
    return true;
}
