/* Every method, strategy, layout and type through the public calls, each held to its promises. */
#include "tests/algos/property.h"

#include "tests/algos/generated.h"
#include "tests/algos/sort_case.h"

enum { SEGMENTS = 9, SPECIALS = LAST_DISTRIBUTION + 1, NARROW_RANGE = LAST_DISTRIBUTION + 8 };

static sort_case case_for(pb_type type, pb_layout layout, size_t count) {
    const uint32_t patterns[] = {SPECIALS, NARROW_RANGE,
                                 (uint32_t)random_between(0, SORT_CASE_PATTERNS - 1)};
    sort_case test = sort_case_new((sort_problem){(key_type)type, layout != PB_KEYS_ONLY, count},
                                   layout == PB_PAIRS_PACKED, patterns[random_between(0, 2)]);
    test.wide_values = true;
    sort_case_load(&test);
    return test;
}

static void check_sort(pb_type type, pb_layout layout, const pb_options *options, size_t count) {
    const sort_case test = case_for(type, layout, count);
    pb_sort_plan *plan = NULL;
    EXPECT(pb_sort_plan_new(type, layout, count, options, &plan) == PB_OK);
    const size_t bytes = pb_sort_workspace(plan);
    EXPECT(options->sort != PB_SORT_IN_PLACE || bytes == 0);
    void *workspace = guarded_new(bytes, random_between(0, 63));
    EXPECT(pb_sort_run(plan, test.items, test.values, count, workspace, bytes) == PB_OK);
    sort_case_expect_sorted(&test, 0, count, options->sort == PB_SORT_RADIX_LSD);
    guarded_free(workspace, bytes);
    pb_sort_plan_free(plan);
    sort_case_free(&test);
}

static void check_segsort(pb_type type, pb_layout layout, const pb_options *options,
                          size_t longest) {
    const size_t limits[SEGMENTS] = {0, 3, 20, 40, 300, longest, 1, 20, 100};
    uint64_t offsets[SEGMENTS + 1] = {0};
    for (size_t i = 0; i < SEGMENTS; i++)
        offsets[i + 1] = offsets[i] + random_between(limits[i] - limits[i] / 4, limits[i]);
    const sort_case test = case_for(type, layout, offsets[SEGMENTS]);
    pb_segsort_plan *plan = NULL;
    EXPECT(pb_segsort_plan_new(type, layout, offsets[SEGMENTS], options, &plan) == PB_OK);
    EXPECT(!options->segsort || pb_segsort_plan_method(plan) == options->segsort);
    const size_t bytes = pb_segsort_workspace(plan);
    EXPECT(options->sort != PB_SORT_IN_PLACE || bytes == 0);
    void *workspace = guarded_new(bytes, random_between(0, 63));
    EXPECT(pb_segsort_run(plan, test.items, test.values, offsets, SEGMENTS, workspace, bytes,
                          NULL) == PB_OK);
    for (size_t i = 0; i < SEGMENTS; i++)
        sort_case_expect_sorted(&test, offsets[i], offsets[i + 1],
                                options->sort == PB_SORT_RADIX_LSD);
    guarded_free(workspace, bytes);
    pb_segsort_plan_free(plan);
    sort_case_free(&test);
}

static void check_methods(pb_type type, pb_layout layout, uint32_t isa, uint32_t rounds) {
    for (pb_sort_method sort = 0; sort <= PB_SORT_IN_PLACE; sort++) {
        const bool quadratic = sort >= PB_SORT_BUBBLE && sort <= PB_SORT_SELECTION;
        for (pb_segsort_method segsort = 0; segsort <= PB_SEGSORT_LOOP; segsort++) {
            const pb_options options = {(uint32_t)random_between(1, 3), ~isa, sort,
                                        .segsort = segsort};
            /* Some are long enough for merges and teams. */
            const size_t longest = !quadratic && next_random() % 120 < rounds ? 24000 : 300;
            describe_case("type %d, layout %d, sort %d, segsort %d, %u threads, up to %zu keys",
                          type, layout, sort, segsort, options.threads, longest);
            check_segsort(type, layout, &options, longest);
            if (segsort == PB_SEGSORT_AUTO)
                check_sort(type, layout, &options, random_between(longest / 2, longest));
        }
    }
}

void check_properties(uint32_t isa, uint32_t rounds) {
    for (pb_type type = PB_U32; type <= PB_F64; type++) {
        for (pb_layout layout = PB_KEYS_ONLY; layout <= PB_PAIRS_PACKED; layout++)
            check_methods(type, layout, isa, rounds);
    }
}
