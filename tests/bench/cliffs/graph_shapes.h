/* Graphs of many shapes, for the search for cliffs. */
#ifndef TESTS_BENCH_CLIFFS_GRAPH_SHAPES_H
#define TESTS_BENCH_CLIFFS_GRAPH_SHAPES_H

#include "tests/bench/cliffs/cliffs.h"

#include <pbench/algos.h>

typedef struct {
    size_t shape;
    uint32_t vertices, degree;
} graph_part;

/* A graph has one or two parts. The second lies apart from the first, hangs on it by one edge, or
 * is laid over its first vertices. */
typedef enum { JOINT_NONE, JOINT_APART, JOINT_EDGE, JOINT_OVERLAY } graph_joint;

typedef struct {
    graph_part parts[2];
    graph_joint joint;
    uint32_t vertices;
    bool directed, shuffled;
} graph_recipe;

graph_recipe draw_graph_recipe(draws *draws);

/* With up to a quarter fewer vertices, so that even a shape with no randomness gives other graphs.
 */
graph_recipe recipe_varied(graph_recipe recipe, uint64_t seed);

/* The lists ascend, and may repeat an arc. `first` gets the number of the shape's first vertex. */
pb_graph graph_of_recipe(const graph_recipe *recipe, uint64_t seed, uint32_t *first);
void free_lists(const pb_graph *graph);

#endif
