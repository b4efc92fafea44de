#include "tests/algos/property.h"

#include "algos/segsort/segsorter.h"
#include "tests/algos/generated.h"
#include "tests/algos/sort_case.h"

enum { MAX_SEGMENTS = 3000, LAYOUTS = 6, CROWD = 40 };

static size_t segment_length(uint32_t layout, size_t index, size_t row) {
    switch (layout) {
    case 0: /* mostly empty */
        return next_random() % 8 ? 0 : random_between(1, 3);
    case 1: /* on either side of each bin's edge, and of a tile's */
        return ((size_t)1 << index / 3 % 14) + index % 3 - 1;
    case 2: /* one giant among tiny ones */
        return index == 7 ? random_between(33000, 50000) : random_between(0, 9);
    case 3:
        return row;
    case 4: /* rows with the right total, but for two of them */
        return row + (index == 40) - (index == 41);
    default:
        return random_between(0, 20000);
    }
}

static bool sort_segments(isa_set isa, pb_segsort_method strategy, uint32_t order,
                          const sort_case *test, const uint64_t *offsets, size_t segments) {
    const uint32_t threads = (uint32_t)random_between(1, 4);
    const sort_setup setup = sort_case_setup(test, PB_SORT_RADIX, order, isa, threads);
    const segsorter sorter = segsorter_for(strategy, &setup);
    const size_t bytes = sorter.bytes;
    const size_t input = test->problem.count * packed_bytes(test->problem);
    /* Several threads' counts, and rounding, weigh more in these small cases. */
    EXPECT(bytes <= input * 9 / 4 + sizeof(uint32_t) * SORT_BUCKETS * threads);
    void *memory = guarded_new(bytes, 0);
    const bool widened =
        segsorter_run(&sorter, (segment_list){test->items, offsets, segments}, NULL, memory);
    for (size_t i = 0; i < segments; i++)
        sort_case_expect_sorted(test, offsets[i], offsets[i + 1], order);
    guarded_free(memory, bytes);
    return widened;
}

static void check_layout(isa_set isa, pb_segsort_method strategy, uint32_t layout) {
    static const size_t most[LAYOUTS] = {MAX_SEGMENTS, 42, 1000, 1500, 300, 2};
    const size_t segments = layout == 1 ? most[1] : random_between(1, most[layout]);
    const size_t row = random_between(1, SORT_SHORT_RUN + 1);
    uint64_t offsets[MAX_SEGMENTS + 1] = {0};
    for (size_t i = 0; i < segments; i++)
        offsets[i + 1] = offsets[i] + segment_length(layout, i, row);
    const sort_problem problem = {(pb_type)random_between(PB_U32, PB_F64), next_random() % 2,
                                  offsets[segments]};
    const uint32_t pattern = (uint32_t)random_between(0, SORT_CASE_PATTERNS + 1);
    describe_case("strategy %d, layout %u, %zu segments, type %d, pairs %d, pattern %u", strategy,
                  layout, segments, problem.type, problem.pairs, pattern);
    const sort_case test = sort_case_new(problem, true, pattern);
    for (size_t i = 0; pattern >= SORT_CASE_PATTERNS && i < problem.count; i++)
        test.input[i] = pattern == SORT_CASE_PATTERNS
                            ? 0
                            : UINT64_MAX >> (64 - 8 * pb_type_bytes(problem.type));
    sort_case_load(&test);
    sort_segments(isa, strategy, random_order(PB_SORT_RADIX, true), &test, offsets, segments);
    sort_case_free(&test);
}

/* Enough segments of like length to fill every lane, with some left over. */
static void check_crowd(isa_set isa, size_t longest, size_t spread) {
    uint64_t offsets[CROWD + 1] = {0};
    for (size_t i = 0; i < CROWD; i++)
        offsets[i + 1] = offsets[i] + random_between(longest - spread, longest);
    const uint32_t pattern =
        next_random() % 2 ? 0 : (uint32_t)random_between(0, SORT_CASE_PATTERNS - 1);
    describe_case("segments of up to %zu keys, less up to %zu, pattern %u", longest, spread,
                  pattern);
    const sort_case test = sort_case_new(
        (sort_problem){(pb_type)random_between(PB_U32, PB_F64), next_random() % 2, offsets[CROWD]},
        true, pattern);
    sort_case_load(&test);
    sort_segments(isa, PB_SEGSORT_BINNED, random_order(PB_SORT_RADIX, true), &test, offsets, CROWD);
    sort_case_free(&test);
}

/* A lane's padding must not pass for a pair with the last of all keys, which is some NaN. */
static void check_last_key(isa_set isa, pb_type type, uint32_t order) {
    enum { SPECIALS = LAST_DISTRIBUTION + 1 };
    uint64_t offsets[CROWD + 1] = {0};
    for (size_t i = 0; i < CROWD; i++)
        offsets[i + 1] = offsets[i] + random_between(SORT_SHORT_RUN + 1, SORT_SHORT_RUN + 7);
    describe_case("pairs with special keys of type %d, order %u", type, order);
    const sort_case test =
        sort_case_new((sort_problem){type, true, offsets[CROWD]}, true, SPECIALS);
    sort_segments(isa, PB_SEGSORT_BINNED, order, &test, offsets, CROWD);
    sort_case_free(&test);
}

/* 2^b segments take b bits from the keys, and one more segment takes another. */
static void check_overflow_boundary(isa_set isa, pb_type type, uint32_t segment_bits,
                                    size_t extra) {
    const size_t segments = ((size_t)1 << segment_bits) + extra;
    uint64_t offsets[MAX_SEGMENTS + 1];
    for (size_t i = 0; i <= segments; i++)
        offsets[i] = 2 * i;
    describe_case("fix sort with %zu segments", segments);
    sort_case test = sort_case_new((sort_problem){type, next_random() & 1, 2 * segments}, true, 0);
    test.wide_values = false;
    for (size_t i = 0; i < 2 * segments; i++)
        test.input[i] = i % 2   ? i % 3 / 2
                        : i % 4 ? 1
                                : UINT64_MAX >> (64 - 8 * pb_type_bytes(type) + segment_bits);
    sort_case_load(&test);
    EXPECT(sort_segments(isa, PB_SEGSORT_FIX, 0, &test, offsets, segments) == (extra > 0));
    sort_case_free(&test);
}

void check_properties(isa_set isa, uint32_t rounds) {
    for (uint32_t bits = 0; bits <= 11; bits++) {
        for (size_t extra = 0; extra < 2; extra++) {
            check_overflow_boundary(isa, PB_U32, bits, extra);
            check_overflow_boundary(isa, PB_U64, bits, extra);
        }
    }
    for (pb_type type = PB_U32; type <= PB_F64; type++) {
        check_last_key(isa, type, 0);
        check_last_key(isa, type, PB_DESCENDING);
    }
    for (size_t longest = SORT_TINY + 1; longest <= SORT_MAX_LANEWISE; longest += 1 + longest / 16)
        check_crowd(isa, longest, next_random() % 2 * longest / 8);
    for (size_t longest = 16; longest <= SORT_MAX_LANEWISE; longest *= 2)
        check_crowd(isa, longest + 1, 1);
    for (uint32_t round = 0; round < rounds; round++) {
        for (pb_segsort_method strategy = PB_SEGSORT_FIX; strategy <= PB_SEGSORT_LOOP; strategy++)
            check_layout(isa, strategy, round % LAYOUTS);
        check_layout(isa, PB_SEGSORT_BINNED, 3);
    }
}
