#include "tests/algos/property.h"

#include "algos/sort/run.h"
#include "tests/algos/generated.h"
#include "tests/algos/sort_case.h"

#include <stdlib.h>
#include <unistd.h>

/* Returns the bytes that the sorter needed. */
static size_t sort_and_check(const sort_case *test, const sort_setup *setup) {
    sorter sorter = sorter_for(setup);
    void *memory = guarded_new(sorter.memory.bytes, 0);
    sorter_place(&sorter, memory);
    EXPECT(sorter.tier->needs == (setup->isa & ~(isa_set)ISA_GFNI));
    sorter_run(&sorter, test->items, test->values, test->problem.count);
    sort_case_expect_sorted(test, 0, test->problem.count, setup->order);
    guarded_free(memory, sorter.memory.bytes);
    return sorter.memory.bytes;
}

static void check_problem(isa_set isa, pb_sort_method method, sort_problem problem,
                          uint32_t pattern) {
    const uint32_t threads = next_random() & 1 ? 1 : (uint32_t)random_between(2, 5);
    const uint32_t order = random_order(method, problem.pairs);
    const size_t count = problem.count;
    describe_case("method %d, order %u, type %d, pairs %d, %zu keys, pattern %u, %u threads",
                  method, order, problem.type, problem.pairs, count, pattern, threads);
    const sort_case test = sort_case_new(problem, method != PB_SORT_BITONIC, pattern);
    const sort_setup setup = sort_case_setup(&test, method, order, isa, threads);
    const size_t bytes = sort_and_check(&test, &setup);
    EXPECT(bytes <= max_size(count * packed_bytes(problem) * 9 / 4, CACHE_LINE));
    EXPECT(method != PB_SORT_IN_PLACE || bytes == 0);
    sort_case_free(&test);
}

static void check_sort(isa_set isa, pb_sort_method method, size_t count, uint32_t pattern) {
    const pb_type type = (pb_type)random_between(PB_U32, PB_F64);
    check_problem(isa, method, (sort_problem){type, next_random() & 1, count}, pattern);
}

static uint32_t any_pattern(void) {
    return (uint32_t)random_between(0, SORT_CASE_PATTERNS - 1);
}

static const sort_tier *honest_tier;
static size_t keys_partitioned;

static int compare_keys(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* A partition may leave its parts in any order. This one puts the upper part's least keys where the
 * next pivot will be drawn. */
static size_t spiteful_partition(const void *from, void *to, size_t count, bool pairs,
                                 uint64_t pivot, size_t ahead) {
    keys_partitioned += count;
    const size_t lower = honest_tier->partition(from, to, count, pairs, pivot, ahead);
    uint32_t *upper = (uint32_t *)to + lower;
    const size_t stretch = (count - lower) / 9;
    qsort(upper, count - lower, sizeof *upper, compare_keys);
    for (size_t i = 0; stretch > 18 && i < 9; i++) {
        const uint32_t least = upper[i];
        upper[i] = upper[stretch / 2 + i * stretch];
        upper[stretch / 2 + i * stretch] = least;
    }
    return lower;
}

/* Without a limit on lopsided cuts, each key would be partitioned hundreds of times. */
static void check_worst_case(isa_set isa) {
    enum { COUNT = 8000, SKEWED = LAST_DISTRIBUTION + 3 };
    describe_case("an adversary that spoils every pivot");
    const sort_case test = sort_case_new((sort_problem){PB_U32, false, COUNT}, true, SKEWED);
    for (size_t i = 0; i < COUNT; i++)
        test.input[i] = (test.input[i] >> 1) + next_random() % COUNT;
    sort_case_load(&test);
    tuning unsampled = *machine_tuning();
    unsampled.sort.sample_from = COUNT;
    sorter sorter = sorter_bare(test.problem, 0, isa, &unsampled);
    honest_tier = sorter.tier;
    sort_tier spiteful = *honest_tier;
    spiteful.partition = spiteful_partition;
    sorter.tier = sorter.narrow = &spiteful;
    sorter_run(&sorter, test.items, NULL, COUNT);
    sort_case_expect_sorted(&test, 0, COUNT, 0);
    EXPECT(keys_partitioned > (size_t)COUNT * bit_length(COUNT) / 2);
    EXPECT(keys_partitioned < (size_t)COUNT * (32 + 2 * bit_length(COUNT)));
    sort_case_free(&test);
}

/* Whether the hybrid sort merges depends on its keys, so every length is tried here. */
static void check_merged_networks(isa_set isa) {
    const sort_tier *tier = sort_tiers(isa, false)[0];
    for (uint32_t count = tier->network_max + 1; count <= 2 * tier->network_max; count++) {
        describe_case("merged networks of %u keys", count);
        const sort_case test = sort_case_new((sort_problem){PB_U32, false, count}, true,
                                             count % 2 ? 0 : any_pattern());
        tier->merged_networks(test.items, test.items, count);
        sort_case_expect_sorted(&test, 0, count, 0);
        sort_case_free(&test);
    }
}

/* A sample takes these clusters for even keys. They then overflow one thread's bins, and give a
 * large team buckets that it cannot share out. */
static void check_misleading_sample(isa_set isa, sort_problem problem, uint32_t threads) {
    enum { CLUSTERED = LAST_DISTRIBUTION + 9 };
    describe_case("clusters of type %d, pairs %d, %u threads", problem.type, problem.pairs,
                  threads);
    const sort_case test = sort_case_new(problem, true, CLUSTERED);
    tuning eager = *machine_tuning();
    eager.sort.bin_bytes = MIB;
    eager.sort.bin_cycles = eager.sort.radix_cycles = 0;
    eager.sort.items_per_thread = eager.sort.team_from = 1024;
    sort_and_check(&test, &(sort_setup){problem, PB_SORT_RADIX, 0, isa, threads, &eager,
                                        .allowance = SIZE_MAX});
    sort_case_free(&test);
}

static uint64_t team_identity(uint32_t threads) {
    uint64_t sum = 0;
#pragma omp parallel num_threads(threads) reduction(+ : sum)
    sum += (uint64_t)gettid();
    return sum;
}

/* OpenMP ends the threads that a smaller team leaves out, and later starts new ones. */
static void check_one_team(isa_set isa, pb_sort_method method, size_t count) {
    enum { THREADS = 7 };
    describe_case("the threads of method %d on %zu keys", method, count);
    const sort_case test = sort_case_new((sort_problem){PB_I32, false, count}, true, 0);
    const sort_setup setup = sort_case_setup(&test, method, 0, isa, THREADS);
    const uint64_t before = team_identity(THREADS);
    sort_and_check(&test, &setup);
    EXPECT(team_identity(THREADS) == before);
    sort_case_free(&test);
}

void check_properties(isa_set isa, uint32_t rounds) {
    for (size_t count = 0; count <= 2 * (size_t)SORT_MAX_NETWORK + 2; count++) {
        check_sort(isa, PB_SORT_RADIX, count, any_pattern());
        check_sort(isa, PB_SORT_BITONIC, count, any_pattern());
        check_sort(isa, (pb_sort_method)(count % (PB_SORT_IN_PLACE + 1)), count / 8, any_pattern());
    }
    check_worst_case(isa);
    check_merged_networks(isa);
    for (uint32_t kind = 0; kind < 8; kind++)
        check_misleading_sample(isa, (sort_problem){kind & 1 ? PB_I64 : PB_I32, kind & 2, 25000},
                                kind & 4 ? 24 : 1);
    for (pb_sort_method method = 0; method <= PB_SORT_IN_PLACE; method++)
        check_one_team(isa, method,
                       method == PB_SORT_BUBBLE || method == PB_SORT_SELECTION ? 4200 : 40000);
    for (uint32_t pattern = 0; pattern < SORT_CASE_PATTERNS; pattern++) {
        for (pb_type type = PB_U32; type <= PB_F64; type++) {
            const sort_problem problem = {type, next_random() % 2, random_between(3000, 12000)};
            check_problem(isa, PB_SORT_RADIX, problem, pattern);
        }
    }
    for (uint32_t round = 0; round < rounds; round++) {
        const uint32_t pattern = any_pattern();
        for (pb_sort_method method = 0; method <= PB_SORT_IN_PLACE; method++) {
            const bool quadratic = method >= PB_SORT_BUBBLE && method <= PB_SORT_SELECTION;
            const size_t near_power =
                ((size_t)1 << random_between(8, quadratic ? 10 : 14)) + random_between(0, 2) - 1;
            check_sort(isa, method,
                       round % 2 ? near_power : random_between(1, quadratic ? 4200 : 30000),
                       pattern);
        }
        check_sort(isa, PB_SORT_RADIX, random_between(2000, 9000), any_pattern());
        if (round % 3 == 0)
            check_sort(isa, round % 2 ? PB_SORT_RADIX_LSD : PB_SORT_RADIX,
                       random_between(60000, 360000), any_pattern());
    }
}
