#include "cli/analysis/paired.h"

#include <math.h>

enum { MAX_RANK_SUM = PAIRED_LAST_LOOK * (PAIRED_LAST_LOOK + 1) / 2 };
#define SIGNIFICANCE 0.01
/* Normal quantiles for that significance and for 95% power, and the test's efficiency there. */
#define Z_SIGNIFICANCE 2.326
#define Z_POWER 1.645
#define RANK_EFFICIENCY 0.955

/* How many rank sums, from 0 up, together stay under the significance level. */
static size_t unlikely_sums(size_t count) {
    double ways[MAX_RANK_SUM + 1] = {1};
    for (size_t rank = 1; rank <= count; rank++) {
        for (size_t sum = MAX_RANK_SUM; sum >= rank; sum--)
            ways[sum] += ways[sum - rank];
    }
    size_t sums = 0;
    for (double tail = ways[0]; tail < ldexp(SIGNIFICANCE, (int32_t)count);)
        tail += ways[++sums];
    return sums;
}

summary paired_estimate(const sample_list *log_ratios) {
    double values[MAX_RANK_SUM];
    sample_list averages = {values, 0};
    for (size_t i = 0; i < log_ratios->count; i++) {
        for (size_t j = 0; j <= i; j++)
            values[averages.count++] = (log_ratios->items[i] + log_ratios->items[j]) / 2;
    }
    samples_sort(&averages);
    const size_t cut = unlikely_sums(log_ratios->count);
    const bool bounded = cut > 0 && cut <= averages.count;
    return (summary){summarise(&averages).median, bounded ? values[cut - 1] : -INFINITY,
                     bounded ? values[averages.count - cut] : INFINITY};
}

static paired_verdict look(const paired_test *test, double threshold) {
    const summary shift = paired_estimate(&test->log_ratios);
    const double limit = log1p(threshold);
    /* Every extra look is another chance of a false alarm, so the first asks for more. */
    const bool is_first = test->log_ratios.count == PAIRED_FIRST_LOOK && !test->confirming;
    if (shift.median > limit && shift.low > (is_first ? limit : 0))
        return PAIRED_SLOWER;
    if (shift.median < limit && shift.high < log1p(2 * threshold))
        return shift.median < -limit && shift.high < 0 ? PAIRED_FASTER : PAIRED_SAME;
    return test->log_ratios.count == PAIRED_LAST_LOOK ? PAIRED_INCONCLUSIVE : PAIRED_UNDECIDED;
}

void paired_add(paired_test *test, double base_ns, double new_ns, double threshold) {
    APPEND(test->log_ratios, log(new_ns / base_ns));
    test->pairs++;
    const size_t count = test->log_ratios.count;
    if (count != PAIRED_FIRST_LOOK && count != PAIRED_LAST_LOOK / 2 && count != PAIRED_LAST_LOOK)
        return;
    test->verdict = look(test, threshold);
    if (test->verdict == PAIRED_SLOWER && !test->confirming)
        *test = (paired_test){.pairs = test->pairs, .confirming = true};
}

double paired_detectable(const sample_list *log_ratios) {
    double squares = 0;
    FOR_EACH (value, *log_ratios)
        squares += value * value;
    const double variance = squares / (double)log_ratios->count;
    return expm1((Z_SIGNIFICANCE + Z_POWER) *
                 sqrt(variance / (PAIRED_LAST_LOOK * RANK_EFFICIENCY)));
}
