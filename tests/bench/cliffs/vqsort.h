/* Highway's vqsort, for C. */
#ifndef TESTS_BENCH_CLIFFS_VQSORT_H
#define TESTS_BENCH_CLIFFS_VQSORT_H

#include <pbench/algos.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sorts each range [offsets[i], offsets[i + 1]) of the keys. */
void vqsort_keys(pb_type type, bool descending, void *keys, const uint64_t *offsets, size_t ranges);

/* The same by packing each key with its value, sorting and unpacking. `packed` has room for the
 * longest range. With `values` NULL it takes positions, writes them to `positions` in stable order,
 * and leaves the keys alone. */
void vqsort_packed(pb_type type, void *keys, uint32_t *values, uint32_t *positions,
                   const uint64_t *offsets, size_t ranges, void *packed);

#ifdef __cplusplus
}
#endif

#endif
