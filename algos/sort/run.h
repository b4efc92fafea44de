/* Runs a sorter's method. Floats sort with -0 below +0 and every NaN last, and keep their bits. */
#ifndef ALGOS_SORT_RUN_H
#define ALGOS_SORT_RUN_H

#include "algos/sort/bitonic.h"

/* Whether one pass over keys that have no values among them finds them in order. A named method
 * always runs, and keys that are not aligned get no such pass. */
static inline bool sorter_can_leave(const sorter *sorter, const void *keys, size_t count) {
    return sorter->method == PB_SORT_RADIX &&
           is_aligned(keys, pb_type_bytes(sorter->problem.type)) &&
           sorter->tier->ordered_prefix(keys, count, false, false,
                                        sorter->tuning->sort.scan_prefetch_bytes,
                                        sorter_map(sorter)) == count;
}

/* Sorts in place. Pairs are packed, but for the bitonic sort, which takes `values` apart. */
ALWAYS_INLINE void sorter_run(const sorter *sorter, void *items, uint32_t *values, size_t count) {
    const item_methods *methods = sorter->methods;
    const pb_sort_method method = sorter->method;
    /* NaNs are the only equal keys whose bits differ, and the methods go by bits. */
    if (sorter->stable && sorter_has_nans(sorter, items, count))
        count = methods->set_nans_aside(sorter, items, count);
    if (count < 2)
        return;
    if (method == PB_SORT_RADIX || method == PB_SORT_IN_PLACE) {
        methods->hybrid(sorter, items, count);
    } else if (method == PB_SORT_BITONIC) {
        bitonic_sort(sorter, items, values, count);
    } else if (method == PB_SORT_RADIX_LSD) {
        sorter_run_lsd(sorter, items, count);
    } else {
        sorter_encode(sorter, items, count);
        methods->classic(sorter, items, count);
    }
}

#endif
