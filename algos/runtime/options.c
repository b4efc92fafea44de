#include "algos/runtime/options.h"

/* More than any machine has cores. OpenMP ends the process if it cannot start a thread. */
enum { MAX_THREADS = 4096 };

bool options_resolve(const pb_options *given, pb_options *options) {
    *options = given ? *given : (pb_options){0};
    options->threads = (uint32_t)max_size(options->threads, 1);
    for (size_t i = 0; i < COUNT_OF(options->reserved); i++) {
        if (options->reserved[i])
            return false;
    }
    return !options->unused[0] && !options->unused[1] &&
           options->order <= (PB_STABLE | PB_DESCENDING) && options->threads <= MAX_THREADS &&
           options->sort <= PB_SORT_IN_PLACE && options->segsort <= PB_SEGSORT_LOOP &&
           options->bfs <= PB_BFS_HYBRID && options->matrix <= PB_MATRIX_GOOD &&
           options->packet % 8 == 0 && options->stores <= PB_STORES_STREAMING;
}
