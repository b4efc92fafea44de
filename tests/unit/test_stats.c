#include "tests/unit/unit.h"

#include "cli/base/samples.h"

#include <math.h>

/* The numbers 1 to `count`, out of order. */
static summary summarise_ranks(size_t count) {
    sample_list samples = {0};
    for (size_t i = 0; i < count; i++)
        APPEND(samples, (double)(i * 7919 % count + 1));
    const summary result = summarise(&samples);
    return result;
}

TEST(the_median_lies_between_the_middle_samples) {
    assert_true(summarise_ranks(1).median == 1);
    assert_true(summarise_ranks(5).median == 3);
    assert_true(summarise_ranks(6).median == 3.5);
    assert_true(isnan(summarise_ranks(0).median));
}

/* The ranks are those of the exact binomial interval. */
TEST(the_interval_covers_the_median_95_times_in_100) {
    const size_t ranks[][3] = {{3, 1, 3}, {6, 1, 6}, {10, 2, 9}, {20, 6, 15}, {100, 40, 61}};
    for (size_t i = 0; i < COUNT_OF(ranks); i++) {
        const summary result = summarise_ranks(ranks[i][0]);
        assert_int_equal((size_t)result.low, ranks[i][1]);
        assert_int_equal((size_t)result.high, ranks[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_median_lies_between_the_middle_samples),
        cmocka_unit_test(the_interval_covers_the_median_95_times_in_100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
