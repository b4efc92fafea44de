/* What a level would cost in either direction, in the time of testing one arc. Every member of a
 * team draws the same samples, and so comes to the same answer. */
#ifndef ALGOS_BFS_PRICE_H
#define ALGOS_BFS_PRICE_H

#include "algos/bfs/steps.h"

typedef struct {
    size_t size, edges;
    bool is_in_order; /* most vertices are numbered close to the one before */
} frontier_sample;

/* The edges are exact for a small frontier, and otherwise an estimate. */
frontier_sample sample_frontier(const search *search);

/* The price of going top-down from a frontier, as a bottom-up level's budget. */
budget top_down_price(const search *search, frontier_sample frontier, bool is_shared);

/* Whether a bottom-up level looks set to keep within its budget. */
bool bottom_up_looks_cheaper(const search *search, budget budget);

#endif
