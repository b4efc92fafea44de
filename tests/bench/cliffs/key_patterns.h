/* Keys as programs have them: one law for their values or a mixture of two, in some order. */
#ifndef TESTS_BENCH_CLIFFS_KEY_PATTERNS_H
#define TESTS_BENCH_CLIFFS_KEY_PATTERNS_H

#include "tests/bench/cliffs/cliffs.h"

#include <pbench/algos.h>

/* Fills each range [offsets[i], offsets[i + 1]) with other keys of one pattern. Floats are finite,
 * and never -0. */
void draw_keys(draws *draws, pb_type type, void *keys, const uint64_t *offsets, size_t ranges);

#endif
