/* Awkward inputs for the sorts, and a check that rests on qsort() and C's own comparisons. */
#ifndef TESTS_ALGOS_SORT_CASE_H
#define TESTS_ALGOS_SORT_CASE_H

#include "algos/sort/sorter.h"

typedef struct {
    sort_problem problem;
    bool packed;
    uint64_t *input; /* each key's bits */
    void *items;
    uint32_t *values; /* NULL if packed, or for keys alone */
    bool wide_values; /* those of packed 64-bit pairs use their upper halves too */
} sort_case;

enum { SORT_CASE_PATTERNS = 28 };

sort_case sort_case_new(sort_problem problem, bool packed, uint32_t pattern);

/* Lays `input` out again, after a test has changed it. */
void sort_case_load(const sort_case *test);

void sort_case_expect_sorted(const sort_case *test, size_t begin, size_t end, bool stable);
/* Mostly with caches and prices that are not the machine's, so that short inputs take every kind of
 * step. It holds until the next call. */
sorter_spec sort_case_spec(const sort_case *test, sort_method method, isa_set isa,
                           uint32_t threads);

void sort_case_free(const sort_case *test);

#endif
