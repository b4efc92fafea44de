#include "algos/runtime/options.h"

#include <string.h>

/* More than any machine has cores. OpenMP ends the process if it cannot start a thread. */
enum { MAX_THREADS = 4096 };

_Static_assert(sizeof(pb_options) == 64 && offsetof(pb_options, profile) == 40 &&
                   offsetof(pb_options, order) == 48,
               "released programs rely on this layout");

bool options_resolve(const void *given, pb_options *options) {
    if (given)
        memcpy(options, given, sizeof *options);
    else
        *options = (pb_options){0};
    options->threads = (uint32_t)max_size(options->threads, 1);
    for (size_t i = 0; i < COUNT_OF(options->reserved); i++) {
        if (options->reserved[i])
            return false;
    }
    return (!options->profile || options->profile->layout == PROFILE_LAYOUT) &&
           options->order <= (PB_STABLE | PB_DESCENDING) && options->threads <= MAX_THREADS &&
           options->sort <= PB_SORT_IN_PLACE && options->segsort <= PB_SEGSORT_LOOP &&
           options->bfs <= PB_BFS_HYBRID && options->matrix <= PB_MATRIX_GOOD &&
           options->packet % 8 == 0 && options->stores <= PB_STORES_STREAMING;
}
