#include "tests/algos/sort_case.h"

#include "algos/runtime/profile.h"
#include "tests/algos/generated.h"
#include "tests/algos/property.h"
#include "tests/algos/random_profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static pb_type compared_type;

static long double number_of(uint64_t bits) {
    const union {
        uint64_t u64;
        int64_t i64;
        int32_t i32;
        float f32;
        double f64;
    } key = {bits};
    const long double numbers[] = {key.u64, key.i32, key.f32, key.u64, key.i64, key.f64};
    return numbers[compared_type];
}

static int compare_keys(uint64_t first, uint64_t second, bool descending) {
    const long double a = number_of(first);
    const long double b = number_of(second);
    if (isnan(a) || isnan(b))
        return !isnan(b) - !isnan(a);
    return (a == b ? !signbit(a) - !signbit(b) : a < b ? -1 : 1) * (descending ? -1 : 1);
}

static int compare_bits(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Each type's extremes, zeros, infinities and NaNs of both signs. */
static uint64_t special_key(size_t width) {
    const uint64_t sign = (uint64_t)1 << (8 * width - 1);
    const uint64_t infinity = width == 4 ? 0x7F800000U : 0x7FF0000000000000U;
    const uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, infinity + 1, sign - 1};
    return magnitudes[random_between(0, COUNT_OF(magnitudes) - 1)] | (next_random() & sign);
}

static uint64_t pattern_key(uint32_t pattern, size_t index, size_t count, size_t width) {
    switch (pattern) {
    case LAST_DISTRIBUTION + 1:
        return special_key(width);
    case LAST_DISTRIBUTION + 2:
        return next_random() % 4 ? next_random() : special_key(width);
    case LAST_DISTRIBUTION + 3: /* every magnitude alike */
        return next_random() >> random_between(64 - 8 * width, 63);
    case LAST_DISTRIBUTION + 4: /* clusters that differ only in their lowest bits */
        return next_random() % 40 << (8 * width - 7) | next_random() % 50;
    case LAST_DISTRIBUTION + 5: /* few keys, and a rare one that a sample misses */
        return index % 1999 == 1998 ? next_random() : next_random() % 5 * 1000003;
    case LAST_DISTRIBUTION + 6: /* in order, with a tail that is not */
        return index < count - count / 9 ? index * 1021 : next_random() % (count * 1021);
    case LAST_DISTRIBUTION + 7: /* the same, in reverse order */
        return index < count - count / 9 ? (count - index) * 1021 : next_random() % (count * 1021);
    case LAST_DISTRIBUTION + 8: /* a narrow range at the very top */
        return UINT64_MAX - next_random() % 700;
    case LAST_DISTRIBUTION + 9: /* even at a glance, but in tight clusters */
        return next_random() % 61 * (UINT64_MAX / 61 >> (64 - 8 * width)) + next_random() % 4096;
    case LAST_DISTRIBUTION + 10: /* a dozen wide clusters, and keys that repeat among close ones */
        return next_random() % 12 * (UINT64_MAX / 13 >> (64 - 8 * width)) +
               next_random() % 300 * 1021;
    case LAST_DISTRIBUTION + 11: /* falling, in runs of equal keys */
        return (count - index) / 3 * 7;
    case LAST_DISTRIBUTION + 12: /* positive, but for one that a glance misses */
        return next_random() >> (65 - 8 * width) | (uint64_t)(index + 2 == count)
                                                       << (8 * width - 1);
    default: /* the low bytes of consecutive integers */
        return index ^ 1;
    }
}

static size_t item_bytes(const sort_case *test) {
    return pb_type_bytes(test->problem.type) * (test->packed ? 2 : 1);
}

static uint64_t value_at(const sort_case *test, uint64_t position) {
    return test->wide_values ? position * 0x9E3779B9U << 32 | position : position;
}

void sort_case_load(const sort_case *test) {
    const size_t width = pb_type_bytes(test->problem.type);
    for (uint64_t i = 0; i < test->problem.count; i++) {
        uint8_t *item = (uint8_t *)test->items + i * item_bytes(test);
        memcpy(item, &(uint64_t){value_at(test, i)}, width);
        memcpy(item + item_bytes(test) - width, &test->input[i], width);
        if (test->values)
            test->values[i] = (uint32_t)i;
    }
}

sort_setup sort_case_setup(const sort_case *test, pb_sort_method method, uint32_t order,
                           isa_set isa, uint32_t threads) {
    static tuning odd;
    pb_profile *profile = random_profile("segsort");
    odd = profile ? profile->tuning : *machine_tuning();
    if (profile)
        odd.caches.l2_bytes = KIB << random_between(3, 10);
    pb_profile_free(profile);
    const size_t bytes = test->problem.count * packed_bytes(test->problem);
    return (sort_setup){test->problem,
                        method,
                        order,
                        isa,
                        threads,
                        &odd,
                        sort_allowance(bytes, next_random() % 4 ? 0 : 2 * bytes),
                        .parallel_form = threads > 1};
}

uint32_t random_order(pb_sort_method method, bool pairs) {
    const bool can_be_stable = !pairs || method == PB_SORT_RADIX || method == PB_SORT_BUBBLE ||
                               method == PB_SORT_INSERTION;
    const bool is_stable = method == PB_SORT_RADIX_LSD || (can_be_stable && next_random() % 2);
    return (is_stable ? PB_STABLE : 0) | (next_random() % 3 ? 0 : PB_DESCENDING);
}

sort_case sort_case_new(sort_problem problem, bool packed, uint32_t pattern) {
    const size_t width = pb_type_bytes(problem.type);
    sort_case test = {
        problem, packed && problem.pairs, calloc(problem.count + 1, sizeof(uint64_t)), NULL,
        NULL,    next_random() & 1};
    EXPECT(test.input);
    test.items =
        guarded_new(problem.count * item_bytes(&test), random_between(0, 3) * item_bytes(&test));
    if (problem.pairs && !packed)
        test.values = guarded_new(problem.count * sizeof(uint32_t), 4 * random_between(0, 15));
    if (pattern <= LAST_DISTRIBUTION)
        generate_keys(test.items, problem.count, problem.type, pattern,
                      next_random() % 3 ? 0 : (uint32_t)random_between(1, 24), next_random());
    for (size_t i = 0; i < problem.count; i++) {
        const uint64_t key = pattern_key(pattern, i, problem.count, width);
        memcpy(&test.input[i],
               pattern <= LAST_DISTRIBUTION ? (uint8_t *)test.items + i * width : (void *)&key,
               width);
    }
    sort_case_load(&test);
    return test;
}

void sort_case_expect_sorted(const sort_case *test, size_t begin, size_t end, uint32_t order) {
    const bool stable = order & PB_STABLE;
    const size_t width = pb_type_bytes(test->problem.type);
    const size_t count = end - begin;
    uint64_t *found = calloc(3 * count + 1, sizeof *found);
    EXPECT(found);
    uint64_t *given = memcpy(found + count, test->input + begin, count * sizeof *found);
    uint64_t *positions = given + count;
    compared_type = test->problem.type;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *item = (const uint8_t *)test->items + (begin + i) * item_bytes(test);
        memcpy(&found[i], item + item_bytes(test) - width, width);
        const int comparison = i ? compare_keys(found[i - 1], found[i], order & PB_DESCENDING) : -1;
        EXPECT(comparison <= 0);
        if (!test->problem.pairs)
            continue;
        memcpy(&positions[i], test->values ? (void *)&test->values[begin + i] : item,
               sizeof(uint32_t));
        EXPECT(positions[i] >= begin && positions[i] < end &&
               test->input[positions[i]] == found[i]);
        EXPECT(!test->packed ||
               memcmp(item, &(uint64_t){value_at(test, positions[i])}, width) == 0);
        EXPECT(!stable || comparison < 0 || positions[i - 1] < positions[i]);
    }
    /* Without values, only the order of NaNs shows whether a sort is stable. */
    for (size_t i = count, nans = count; stable && i-- > 0;)
        EXPECT(!isnan(number_of(given[i])) || found[--nans] == given[i]);
    for (size_t part = 0; part < 3; part++)
        qsort(found + part * count, count, sizeof *found, compare_bits);
    EXPECT(memcmp(found, given, count * sizeof *found) == 0);
    for (size_t i = 0; test->problem.pairs && i < count; i++)
        EXPECT(positions[i] == begin + i);
    free(found);
}

void sort_case_free(const sort_case *test) {
    guarded_free(test->items, test->problem.count * item_bytes(test));
    if (test->values)
        guarded_free(test->values, test->problem.count * sizeof(uint32_t));
    free(test->input);
}
