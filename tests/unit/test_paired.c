#include "tests/unit/unit.h"

#include "cli/analysis/paired.h"
#include "datasets/random.h"

#include <math.h>

/* The bounds are the shifts at which SciPy 1.10's exact one-sided scipy.stats.wilcoxon crosses
 * p = 0.01, found by bisection. The estimate is where its statistic crosses the middle. */
TEST(the_estimate_and_its_bounds_are_scipy_s) {
    const struct {
        size_t count;
        summary expected;
    } rows[] = {{10, {-0.0208171, -0.5608334, 0.6621185}},
                {21, {0.0927878, -0.3815841, 0.4742542}},
                {37, {0.1748461, -0.1949516, 0.4427987}}};
    for (size_t r = 0; r < COUNT_OF(rows); r++) {
        double values[PAIRED_LAST_LOOK];
        for (size_t i = 0; i < rows[r].count; i++)
            values[i] = sin((double)((i + 1) * (i + 1))) + 0.25;
        const summary found = paired_estimate(&(sample_list){values, rows[r].count});
        assert_true(fabs(found.median - rows[r].expected.median) < 1e-6);
        assert_true(fabs(found.low - rows[r].expected.low) < 1e-6);
        assert_true(fabs(found.high - rows[r].expected.high) < 1e-6);
    }
}

TEST(six_pairs_prove_nothing) {
    assert_true(isinf(paired_estimate(&(sample_list){(double[]){1, 2, 3, 4, 5, 6}, 6}).low));
}

/* Each process is off by a factor of up to 1 + noise. The slowdown ends after `lasting` pairs. */
static paired_test decide(double ratio, double noise, size_t lasting, uint64_t seed) {
    paired_test test = {0};
    while (test.verdict == PAIRED_UNDECIDED) {
        const double base = 1 + noise * (double)(random_at(seed, 2 * test.pairs) >> 11) * 0x1p-53;
        const double new = 1 + noise *(double)(random_at(seed, 2 * test.pairs + 1) >> 11) * 0x1p-53;
        paired_add(&test, base, new *(test.pairs < lasting ? ratio : 1), 0.1);
    }
    return test;
}

TEST(clear_cases_stop_at_the_first_look) {
    assert_int_equal(decide(1, 0, SIZE_MAX, 1).verdict, PAIRED_SAME);
    assert_int_equal(decide(1.05, 0.01, SIZE_MAX, 1).verdict, PAIRED_SAME);
    assert_int_equal(decide(0.7, 0.01, SIZE_MAX, 1).verdict, PAIRED_FASTER);
    assert_int_equal(decide(0.7, 0.01, SIZE_MAX, 1).pairs, PAIRED_FIRST_LOOK);
}

TEST(a_slowdown_must_show_again_on_fresh_pairs) {
    assert_int_equal(decide(2, 0.01, SIZE_MAX, 1).verdict, PAIRED_SLOWER);
    assert_int_equal(decide(2, 0.01, SIZE_MAX, 1).pairs, 2 * PAIRED_FIRST_LOOK);
    assert_int_equal(decide(2, 0.01, PAIRED_FIRST_LOOK, 1).verdict, PAIRED_SAME);
}

TEST(noise_raises_no_alarm_and_hides_no_real_slowdown) {
    size_t alarms = 0;
    size_t caught = 0;
    size_t inconclusive = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        alarms += decide(1, 0.4, SIZE_MAX, seed).verdict == PAIRED_SLOWER;
        caught += decide(1.2, 0.3, SIZE_MAX, seed).verdict == PAIRED_SLOWER;
        inconclusive += decide(1.05, 20, SIZE_MAX, seed).verdict == PAIRED_INCONCLUSIVE;
    }
    assert_int_equal(alarms, 0);
    assert_in_range(caught, 190, 200);
    assert_in_range(inconclusive, 120, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_estimate_and_its_bounds_are_scipy_s),
        cmocka_unit_test(six_pairs_prove_nothing),
        cmocka_unit_test(clear_cases_stop_at_the_first_look),
        cmocka_unit_test(a_slowdown_must_show_again_on_fresh_pairs),
        cmocka_unit_test(noise_raises_no_alarm_and_hides_no_real_slowdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
