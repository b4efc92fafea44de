#include "algos/bfs/graph.h"

bool are_small_and_rise_avx2(const uint32_t *offsets, size_t vertices) {
    return are_small_and_rise(offsets, vertices);
}
