#include "tests/algos/property.h"

#include "algos/sort/sorter.h"
#include "tests/algos/sort_case.h"

static void check_sort(isa_set isa, sort_method method, size_t count, uint32_t pattern) {
    const sort_problem problem = {(key_type)random_between(KEY_U32, KEY_F64), next_random() & 1,
                                  count};
    const uint32_t threads = next_random() & 1 ? 1 : (uint32_t)random_between(2, 5);
    describe_case("method %d, type %d, pairs %d, %zu keys, pattern %u, %u threads", method,
                  problem.type, problem.pairs, count, pattern, threads);
    const sort_case test = sort_case_new(problem, method != SORT_BITONIC, pattern);
    sorter sorter;
    const size_t bytes = sorter_bytes(method, problem, threads);
    void *memory = guarded_new(bytes, 0);
    sorter_init(&sorter, method, problem, isa, threads, memory);
    EXPECT(sorter.tier->needs == (isa & ~(isa_set)ISA_GFNI));
    EXPECT(count < SORT_ITEMS_PER_THREAD ||
           sorter_bytes(method, problem, threads) <= count * packed_bytes(problem) * 5 / 2);
    if (next_random() & 1)
        sorter.stream_from = 0;
    sorter_run(&sorter, method, test.items, test.values, count, threads > 1);
    sort_case_expect_sorted(&test, 0, count, method == SORT_RADIX_LSD);
    guarded_free(memory, bytes);
    sort_case_free(&test);
}

static uint32_t any_pattern(void) {
    return (uint32_t)random_between(0, SORT_CASE_PATTERNS - 1);
}

void check_properties(isa_set isa, uint32_t rounds) {
    for (size_t count = 0; count <= 2 * (size_t)SORT_MAX_NETWORK + 2; count++) {
        check_sort(isa, SORT_RADIX, count, any_pattern());
        check_sort(isa, SORT_BITONIC, count, any_pattern());
        check_sort(isa, (sort_method)(count % SORT_METHOD_COUNT), count / 8, any_pattern());
    }
    for (uint32_t round = 0; round < rounds; round++) {
        const uint32_t pattern = round % SORT_CASE_PATTERNS;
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
