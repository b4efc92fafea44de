#include "algos/bfs/direction.h"

/* Eight steps to a doubling. Bytes keep the random reads below in cache. */
static uint8_t degree_class(uint32_t degree) {
    const uint32_t shift = bit_length(degree | 15) - 4;
    return (uint8_t)(8 * shift + (degree >> shift));
}

void find_hubs(const graph *graph, uint32_t *hubs, uint64_t *reachable, uint8_t *scratch,
               uint32_t threads) {
    const adjacency in = graph->in;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (size_t v = 0; v < graph->vertices; v++)
            scratch[v] = degree_class(degree_of(in, v));
#pragma omp for schedule(dynamic, 64)
        for (size_t word = 0; word < bitmap_words(graph->vertices); word++) {
            reachable[word] = 0;
            for (size_t v = 64 * word; v < min_size(64 * word + 64, graph->vertices); v++) {
                uint64_t best = 0;
                for (size_t arc = in.offsets[v]; arc < in.offsets[v + 1]; arc++)
                    best = max_size(best, (uint64_t)scratch[in.ends[arc]] << 32 | in.ends[arc]);
                hubs[v] = (uint32_t)best | (degree_of(in, v) == 1 ? ONLY_NEIGHBOUR : 0);
                reachable[word] |= (uint64_t)(degree_of(in, v) > 0) << v % 64;
            }
        }
    }
}
