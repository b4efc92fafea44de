#include "tests/algos/property.h"

#include "algos/sort/sorter.h"
#include "tests/algos/generated.h"
#include "tests/algos/sort_case.h"

#include <stdlib.h>
#include <unistd.h>

static void check_problem(isa_set isa, sort_method method, sort_problem problem, uint32_t pattern) {
    const uint32_t threads = next_random() & 1 ? 1 : (uint32_t)random_between(2, 5);
    const size_t count = problem.count;
    describe_case("method %d, type %d, pairs %d, %zu keys, pattern %u, %u threads", method,
                  problem.type, problem.pairs, count, pattern, threads);
    const sort_case test = sort_case_new(problem, method != SORT_BITONIC, pattern);
    const sorter_spec spec = sort_case_spec(&test, method, isa, threads);
    const size_t bytes = sorter_bytes(spec);
    void *memory = guarded_new(bytes, 0);
    sorter sorter;
    sorter_init(&sorter, spec, memory);
    EXPECT(sorter.tier->needs == (isa & ~(isa_set)ISA_GFNI));
    EXPECT(bytes <= max_size(count * packed_bytes(problem) * 9 / 4, CACHE_LINE));
    EXPECT(method != SORT_IN_PLACE || bytes == 0);
    sorter_run(&sorter, method, test.items, test.values, count, threads > 1);
    sort_case_expect_sorted(&test, 0, count, method == SORT_RADIX_LSD);
    guarded_free(memory, bytes);
    sort_case_free(&test);
}

static void check_sort(isa_set isa, sort_method method, size_t count, uint32_t pattern) {
    const key_type type = (key_type)random_between(KEY_U32, KEY_F64);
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
                                 uint64_t pivot) {
    keys_partitioned += count;
    const size_t lower = honest_tier->partition(from, to, count, pairs, pivot);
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
    const sort_case test = sort_case_new((sort_problem){KEY_U32, false, COUNT}, true, SKEWED);
    for (size_t i = 0; i < COUNT; i++)
        test.input[i] = (test.input[i] >> 1) + next_random() % COUNT;
    sort_case_load(&test);
    tuning unsampled = *machine_tuning();
    unsampled.sort.sample_from = COUNT;
    sorter sorter;
    sorter_init(&sorter, (sorter_spec){SORT_IN_PLACE, test.problem, isa, 1, &unsampled, 0}, NULL);
    honest_tier = sorter.tier;
    sort_tier spiteful = *honest_tier;
    spiteful.partition = spiteful_partition;
    sorter.tier = &spiteful;
    sorter_run(&sorter, SORT_IN_PLACE, test.items, NULL, COUNT, false);
    sort_case_expect_sorted(&test, 0, COUNT, false);
    EXPECT(keys_partitioned < (size_t)COUNT * (32 + 2 * bit_length(COUNT)));
    sort_case_free(&test);
}

/* Whether the hybrid sort merges depends on its keys, so every length is tried here. */
static void check_merged_networks(isa_set isa) {
    const sorter_spec spec = {SORT_IN_PLACE, {KEY_U32, false, 0}, isa, 1, machine_tuning(), 0};
    const sort_tier *tier = sorter_template_of(spec).bare.narrow;
    for (uint32_t count = tier->network_max + 1; count <= 2 * tier->network_max; count++) {
        describe_case("merged networks of %u keys", count);
        const sort_case test = sort_case_new((sort_problem){KEY_U32, false, count}, true,
                                             count % 2 ? 0 : any_pattern());
        tier->merged_networks(test.items, test.items, count);
        sort_case_expect_sorted(&test, 0, count, false);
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
    const sorter_spec spec = {SORT_RADIX, problem, isa, threads, &eager, SIZE_MAX};
    void *memory = guarded_new(sorter_bytes(spec), 0);
    sorter sorter;
    sorter_init(&sorter, spec, memory);
    sorter_run(&sorter, SORT_RADIX, test.items, NULL, problem.count, threads > 1);
    sort_case_expect_sorted(&test, 0, problem.count, false);
    guarded_free(memory, sorter_bytes(spec));
    sort_case_free(&test);
}

static uint64_t team_identity(uint32_t threads) {
    uint64_t sum = 0;
#pragma omp parallel num_threads(threads) reduction(+ : sum)
    sum += (uint64_t)gettid();
    return sum;
}

/* OpenMP ends the threads that a smaller team leaves out, and later starts new ones. */
static void check_one_team(isa_set isa, sort_method method, size_t count) {
    enum { THREADS = 7 };
    describe_case("the threads of method %d on %zu keys", method, count);
    const sort_case test = sort_case_new((sort_problem){KEY_I32, false, count}, true, 0);
    const sorter_spec spec = sort_case_spec(&test, method, isa, THREADS);
    void *memory = guarded_new(sorter_bytes(spec), 0);
    sorter sorter;
    sorter_init(&sorter, spec, memory);
    const uint64_t before = team_identity(THREADS);
    sorter_run(&sorter, method, test.items, NULL, count, true);
    EXPECT(team_identity(THREADS) == before);
    sort_case_expect_sorted(&test, 0, count, false);
    guarded_free(memory, sorter_bytes(spec));
    sort_case_free(&test);
}

void check_properties(isa_set isa, uint32_t rounds) {
    for (size_t count = 0; count <= 2 * (size_t)SORT_MAX_NETWORK + 2; count++) {
        check_sort(isa, SORT_RADIX, count, any_pattern());
        check_sort(isa, SORT_BITONIC, count, any_pattern());
        check_sort(isa, (sort_method)(count % SORT_METHOD_COUNT), count / 8, any_pattern());
    }
    check_worst_case(isa);
    check_merged_networks(isa);
    for (uint32_t kind = 0; kind < 8; kind++)
        check_misleading_sample(isa, (sort_problem){kind & 1 ? KEY_I64 : KEY_I32, kind & 2, 25000},
                                kind & 4 ? 24 : 1);
    for (sort_method method = 0; method < SORT_METHOD_COUNT; method++)
        check_one_team(isa, method,
                       method == SORT_BUBBLE || method == SORT_SELECTION ? 4200 : 40000);
    for (uint32_t pattern = 0; pattern < SORT_CASE_PATTERNS; pattern++) {
        for (key_type type = KEY_U32; type <= KEY_F64; type++) {
            const sort_problem problem = {type, next_random() % 3 == 0,
                                          random_between(3000, 12000)};
            check_problem(isa, SORT_RADIX, problem, pattern);
        }
    }
    for (uint32_t round = 0; round < rounds; round++) {
        const uint32_t pattern = any_pattern();
        for (sort_method method = 0; method < SORT_METHOD_COUNT; method++) {
            const bool quadratic = method >= SORT_BUBBLE && method <= SORT_SELECTION;
            const size_t near_power =
                ((size_t)1 << random_between(8, quadratic ? 10 : 14)) + random_between(0, 2) - 1;
            check_sort(isa, method,
                       round % 2 ? near_power : random_between(1, quadratic ? 4200 : 30000),
                       pattern);
        }
        check_sort(isa, SORT_RADIX, random_between(2000, 9000), any_pattern());
        if (round % 3 == 0)
            check_sort(isa, round % 2 ? SORT_RADIX_LSD : SORT_RADIX, random_between(60000, 360000),
                       any_pattern());
    }
}
