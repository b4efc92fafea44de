/* Awkward inputs for the sorts, and a check that rests on qsort() and C's own comparisons. */
#ifndef TESTS_ALGOS_SORT_CASE_H
#define TESTS_ALGOS_SORT_CASE_H

#include "algos/sort/setup.h"

typedef struct {
    sort_problem problem;
    bool packed;
    uint64_t *input; /* each key's bits */
    void *items;
    uint32_t *values; /* NULL if packed, or for keys alone */
    bool wide_values; /* those of packed 64-bit pairs use their upper halves too */
} sort_case;

enum { SORT_CASE_PATTERNS = 31 };

sort_case sort_case_new(sort_problem problem, bool packed, uint32_t pattern);

/* Lays `input` out again, after a test has changed it. */
void sort_case_load(const sort_case *test);

void sort_case_expect_sorted(const sort_case *test, size_t begin, size_t end, uint32_t order);

/* Mostly with random settings and a small L2, so that short inputs take every kind of step.
 * It holds until the next call. */
sort_setup sort_case_setup(const sort_case *test, pb_sort_method method, uint32_t order,
                           isa_set isa, uint32_t threads);

/* Any order that the method can give. */
uint32_t random_order(pb_sort_method method, bool pairs);

void sort_case_free(const sort_case *test);

#endif
