/* Every method, strategy, layout and type through the public calls, each held to its promises. */
#include "tests/algos/property.h"

#include "tests/algos/generated.h"
#include "tests/algos/random_profile.h"
#include "tests/algos/sort_case.h"

#include <string.h>

enum { SEGMENTS = 9, SPECIALS = LAST_DISTRIBUTION + 1, NARROW_RANGE = LAST_DISTRIBUTION + 8 };

static sort_case case_for(pb_type type, pb_layout layout, size_t count) {
    const uint32_t patterns[] = {SPECIALS, NARROW_RANGE,
                                 (uint32_t)random_between(0, SORT_CASE_PATTERNS - 1)};
    sort_case test = sort_case_new((sort_problem){type, layout != PB_KEYS_ONLY, count},
                                   layout == PB_PAIRS_PACKED, patterns[random_between(0, 2)]);
    test.wide_values = true;
    sort_case_load(&test);
    return test;
}

static uint32_t order_of(const pb_options *options) {
    return options->order | (options->sort == PB_SORT_RADIX_LSD ? PB_STABLE : 0);
}

/* What algos.h promises of the default sort, give or take the rounding to cache lines. */
static size_t most_workspace(pb_type type, pb_layout layout, uint32_t order, size_t count) {
    const size_t width = pb_type_bytes(type);
    const size_t item = width + (layout == PB_PAIRS_APART    ? 4
                                 : layout == PB_PAIRS_PACKED ? width
                                                             : 0);
    const bool is_wide_and_stable = layout == PB_PAIRS_APART && width == 8 && order & PB_STABLE;
    return count * item * (is_wide_and_stable ? 11 : 9) / 4 + 3 * CACHE_LINE;
}

/* A plan may be for more items than a run has, and outlives its profile. */
static size_t planned_count(size_t count) {
    return next_random() % 2 ? count : random_between(count, 8 * count);
}

static void check_sort(pb_type type, pb_layout layout, pb_options options, size_t count) {
    const sort_case test = case_for(type, layout, count);
    const size_t planned = planned_count(count);
    pb_profile *profile = random_profile("sort");
    options.profile = profile;
    pb_sort_plan *plan = NULL;
    EXPECT(pb_sort_plan_new(type, layout, planned, &options, &plan) == PB_OK);
    pb_profile_free(profile);
    const size_t bytes = pb_sort_workspace(plan);
    EXPECT(options.sort != PB_SORT_IN_PLACE || bytes == 0);
    EXPECT(options.sort != PB_SORT_RADIX ||
           bytes <= most_workspace(type, layout, options.order, planned));
    void *workspace = guarded_new(bytes, random_between(0, 63));
    EXPECT(pb_sort_run(plan, test.items, test.values, count, workspace, bytes) == PB_OK);
    sort_case_expect_sorted(&test, 0, count, order_of(&options));
    guarded_free(workspace, bytes);
    pb_sort_plan_free(plan);
    sort_case_free(&test);
}

/* It frees the options' profile. */
static void segsort_by_plan(const sort_case *test, pb_layout layout, const pb_options *options,
                            const uint64_t *offsets) {
    pb_segsort_plan *plan = NULL;
    EXPECT(pb_segsort_plan_new(test->problem.type, layout, planned_count(offsets[SEGMENTS]),
                               options, &plan) == PB_OK);
    pb_profile_free((pb_profile *)options->profile);
    EXPECT(!options->segsort || pb_segsort_plan_method(plan) == options->segsort);
    const size_t bytes = pb_segsort_workspace(plan);
    EXPECT(options->sort != PB_SORT_IN_PLACE || bytes == 0);
    void *workspace = guarded_new(bytes, random_between(0, 63));
    EXPECT(pb_segsort_run(plan, test->items, test->values, offsets, SEGMENTS, workspace, bytes,
                          NULL) == PB_OK);
    guarded_free(workspace, bytes);
    pb_segsort_plan_free(plan);
}

static void check_segsort(pb_type type, pb_layout layout, pb_options options, size_t longest) {
    const size_t limits[SEGMENTS] = {0, 3, 20, 40, 300, longest, 1, 20, 100};
    uint64_t offsets[SEGMENTS + 1] = {0};
    for (size_t i = 0; i < SEGMENTS; i++)
        offsets[i + 1] = offsets[i] + random_between(limits[i] - limits[i] / 4, limits[i]);
    const sort_case test = case_for(type, layout, offsets[SEGMENTS]);
    pb_profile *profile = random_profile("segsort");
    options.profile = profile;
    if (layout == PB_PAIRS_PACKED || next_random() % 4) {
        segsort_by_plan(&test, layout, &options, offsets);
    } else {
        EXPECT(pb_segsort(type, test.items, test.values, offsets, SEGMENTS, &options) == PB_OK);
        pb_profile_free(profile);
    }
    for (size_t i = 0; i < SEGMENTS; i++)
        sort_case_expect_sorted(&test, offsets[i], offsets[i + 1], order_of(&options));
    sort_case_free(&test);
}

/* The methods that a profile changes most, with enough items for small teams. */
static void check_default_methods(uint32_t isa) {
    const pb_type type = (pb_type)random_between(PB_U32, PB_F64);
    const pb_layout layout = (pb_layout)random_between(PB_KEYS_ONLY, PB_PAIRS_PACKED);
    const pb_options options = {(uint32_t)random_between(1, 8), ~isa,
                                .order = random_order(PB_SORT_RADIX, true)};
    const size_t count = random_between(200, (size_t)256 << random_between(0, 7));
    describe_case("type %d, layout %d, order %u, %u threads, %zu keys", type, layout, options.order,
                  options.threads, count);
    check_sort(type, layout, options, count);
    check_segsort(type, layout, options, count);
}

static void check_methods(pb_type type, pb_layout layout, uint32_t isa, uint32_t rounds) {
    for (pb_sort_method sort = 0; sort <= PB_SORT_IN_PLACE; sort++) {
        const bool quadratic = sort >= PB_SORT_BUBBLE && sort <= PB_SORT_SELECTION;
        for (pb_segsort_method segsort = 0; segsort <= PB_SEGSORT_LOOP; segsort++) {
            const pb_options options = {(uint32_t)random_between(1, 3), ~isa, sort,
                                        .segsort = segsort,
                                        .order = random_order(sort, layout != PB_KEYS_ONLY) &
                                                 (sort == PB_SORT_RADIX_LSD ? PB_DESCENDING : ~0U)};
            /* Some are long enough for merges and teams. */
            const size_t longest = !quadratic && next_random() % 120 < rounds ? 24000 : 300;
            describe_case(
                "type %d, layout %d, sort %d, segsort %d, order %u, %u threads, up to %zu keys",
                type, layout, sort, segsort, options.order, options.threads, longest);
            check_segsort(type, layout, options, longest);
            if (segsort == PB_SEGSORT_AUTO)
                check_sort(type, layout, options, random_between(longest / 2, longest));
        }
    }
}

/* The one-call forms have short cuts of their own. */
static void check_one_call(uint32_t isa, size_t count, bool pairs) {
    const pb_type type = (pb_type)random_between(PB_U32, PB_F64);
    pb_profile *profile = random_profile("sort");
    const pb_options options = {(uint32_t)random_between(0, 3), ~isa, .profile = profile,
                                .order = random_order(PB_SORT_RADIX, pairs)};
    const bool takes_defaults = next_random() % 4 == 0;
    describe_case("one call on type %d, pairs %d, order %u, %zu keys, defaults %d", type, pairs,
                  options.order, count, takes_defaults);
    const sort_case test = case_for(type, pairs ? PB_PAIRS_APART : PB_KEYS_ONLY, count);
    EXPECT(pb_sort(type, test.items, test.values, count, takes_defaults ? NULL : &options) ==
           PB_OK);
    pb_profile_free(profile);
    sort_case_expect_sorted(&test, 0, count, takes_defaults ? 0 : options.order);
    sort_case_free(&test);
}

static void check_argsort(uint32_t isa, size_t count) {
    const pb_type type = (pb_type)random_between(PB_U32, PB_F64);
    pb_profile *profile = random_profile("sort");
    const pb_options options = {(uint32_t)random_between(0, 3), ~isa, .profile = profile,
                                .order = random_order(PB_SORT_RADIX, true)};
    describe_case("argsort of type %d, order %u, %zu keys, %u threads", type, options.order, count,
                  options.threads);
    const sort_case test = case_for(type, PB_PAIRS_APART, count);
    const size_t width = pb_type_bytes(type);
    uint8_t *keys = guarded_new(count * width, next_random() % 4 ? 0 : 1);
    memcpy(keys, test.items, count * width);
    memset(test.values, 0xFF, count * sizeof *test.values);
    EXPECT(pb_argsort(type, keys, test.values, count, &options) == PB_OK);
    pb_profile_free(profile);
    EXPECT(memcmp(keys, test.items, count * width) == 0);
    for (size_t i = 0; i < count; i++) {
        EXPECT(test.values[i] < count);
        memcpy((uint8_t *)test.items + i * width, keys + test.values[i] * width, width);
    }
    sort_case_expect_sorted(&test, 0, count, options.order | PB_STABLE);
    guarded_free(keys, count * width);
    sort_case_free(&test);
}

static void check_refusals(void) {
    describe_case("methods that cannot sort pairs stably");
    const pb_sort_method unstable[] = {PB_SORT_BITONIC, PB_SORT_SELECTION, PB_SORT_SHELL,
                                       PB_SORT_QUICK, PB_SORT_IN_PLACE};
    for (size_t i = 0; i < COUNT_OF(unstable); i++) {
        const pb_options options = {.sort = unstable[i], .order = PB_STABLE};
        uint32_t keys[] = {2, 1};
        uint32_t values[] = {0, 1};
        EXPECT(pb_sort(PB_U32, keys, values, 2, &options) == PB_ERROR_UNSUPPORTED);
        EXPECT(pb_segsort(PB_U32, keys, values, (uint64_t[]){0, 2}, 1, &options) ==
               PB_ERROR_UNSUPPORTED);
        EXPECT(keys[0] == 2 && values[0] == 0);
    }
    describe_case("bad arguments to argsort");
    const uint32_t keys[] = {2, 1};
    uint32_t positions[] = {7, 7};
    EXPECT(pb_argsort(PB_U32, NULL, positions, 2, NULL) == PB_ERROR_NULL);
    EXPECT(pb_argsort(PB_U32, keys, NULL, 2, NULL) == PB_ERROR_NULL);
    EXPECT(pb_argsort(PB_F64 + 1, keys, positions, 2, NULL) == PB_ERROR_TYPE);
    EXPECT(pb_argsort(PB_U32, keys, positions, 2, &(pb_options){.order = 4}) == PB_ERROR_OPTIONS);
    EXPECT(pb_argsort(PB_U32, keys, positions, PB_SORT_MAX_COUNT + 1, NULL) == PB_ERROR_TOO_LARGE);
    EXPECT(pb_argsort(PB_U32, NULL, NULL, 0, NULL) == PB_OK);
    EXPECT(positions[0] == 7 && positions[1] == 7);
}

void check_properties(uint32_t isa, uint32_t rounds) {
    check_refusals();
    for (pb_type type = PB_U32; type <= PB_F64; type++) {
        for (pb_layout layout = PB_KEYS_ONLY; layout <= PB_PAIRS_PACKED; layout++)
            check_methods(type, layout, isa, rounds);
    }
    for (size_t count = 0; count < 600; count++) {
        check_one_call(isa, count / 2, count % 2);
        check_one_call(isa, count % 20, next_random() % 2);
        check_argsort(isa, count / 2);
    }
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t turn = 0; turn < 4; turn++) {
            check_default_methods(isa);
            check_one_call(isa, random_between(256, turn < 2 ? 2100 : 9000), turn % 2);
        }
        check_argsort(isa, random_between(256, round % 4 ? 9000 : 140000));
    }
}
