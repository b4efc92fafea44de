/* Optimal partitioning (Jackson and others, 2005) of the times' logarithms: the cut into stretches
 * that minimises the squared distances from each stretch's mean, plus a penalty for each cut. */
#include "cli/analysis/steps.h"

#include <math.h>

/* A cut must be worth this many standard errors, and more in a short history, whose noise is less
 * well known. */
#define SURE_ERRORS 4.2
#define SHORT_HISTORY_ERRORS 10.0
/* A step must also pass the threshold by this share of the noise, since it is an estimate. */
#define THRESHOLD_MARGIN 0.35
#define SPIKE_DEVIATIONS 3.5
#define LEAST_NOISE 0.002
/* The median distance between two draws of a normal distribution, in standard deviations. */
#define MEDIAN_GAP 0.954

/* Older cuts are tried only if they are the best so far, which keeps the work linear. */
enum { LOOK_BACK = 128, WINDOW = 2 * STEP_LEAST_RUNS - 1, ROUNDS = 3 };

static double median_of(const double *values, size_t count) {
    return summarise(&(sample_list){(double *)values, count}).median;
}

/* From the gaps between neighbours, which a few steps hardly move. */
static double rough_noise(const double *logs, size_t count) {
    double *gaps = pool_new(count, sizeof *gaps);
    for (size_t i = 1; i < count; i++)
        gaps[i - 1] = fabs(logs[i] - logs[i - 1]);
    return median_of(gaps, count - 1) / MEDIAN_GAP;
}

static double *without_spikes(const double *logs, size_t count, double limit) {
    double *calm = pool_new(count, sizeof *calm);
    for (size_t i = 0; i < count; i++) {
        const size_t from = min_size(max_size(i, WINDOW / 2) - WINDOW / 2, count - WINDOW);
        const double usual = median_of(logs + from, WINDOW);
        calm[i] = fabs(logs[i] - usual) > limit ? usual : logs[i];
    }
    return calm;
}

/* Sets `starts[end]` to where the stretch before `end` begins, and returns the noise that is left.
 */
static double partition(const double *logs, size_t count, double noise, size_t *starts) {
    const double errors = SURE_ERRORS + SHORT_HISTORY_ERRORS / (double)(count - 2);
    const double penalty = pow(errors * fmax(noise, LEAST_NOISE), 2);
    double *sums = pool_new(count + 1, sizeof *sums);
    double *costs =
        pool_new(count + 1, sizeof *costs); /* without the squares, which are constant */
    double squares = 0;
    for (size_t end = 1; end <= count; end++) {
        sums[end] = sums[end - 1] + logs[end - 1];
        squares += logs[end - 1] * logs[end - 1];
        costs[end] = INFINITY;
        const size_t recent = max_size(end, LOOK_BACK) - LOOK_BACK;
        for (size_t start = min_size(starts[end - 1], recent); start + STEP_LEAST_RUNS <= end;
             start = max_size(start + 1, recent)) {
            const double sum = sums[end] - sums[start];
            const double cost = costs[start] + penalty - sum * sum / (double)(end - start);
            starts[end] = cost < costs[end] ? start : starts[end];
            costs[end] = fmin(cost, costs[end]);
        }
    }
    size_t stretches = 0;
    for (size_t end = count; end > 0; end = starts[end])
        stretches++;
    return sqrt(fmax(squares + costs[count] - penalty * (double)stretches, 0) /
                (double)(count - stretches));
}

const double *step_levels(const sample_list *times, double threshold) {
    const size_t count = times->count;
    double *levels = pool_new(count, sizeof *levels);
    size_t *starts = pool_new(count + 1, sizeof *starts);
    double noise = 0;
    if (count / 2 >= STEP_LEAST_RUNS) {
        double *logs = pool_new(count, sizeof *logs);
        for (size_t i = 0; i < count; i++)
            logs[i] = log(times->items[i] / times->items[0]);
        const double rough = rough_noise(logs, count);
        logs = without_spikes(logs, count, fmax(SPIKE_DEVIATIONS * rough, 2 * log1p(threshold)));
        /* Starting low, so that the noise is first measured with every real step cut out. */
        noise = rough / 2;
        for (size_t round = 0; round < ROUNDS; round++)
            noise = partition(logs, count, noise, starts);
    }
    for (size_t end = count; end > 0;) {
        size_t start = starts[end];
        double level = median_of(times->items + start, end - start);
        for (; start > 0; start = starts[start]) { /* joins stretches that differ too little */
            const double before = median_of(times->items + starts[start], start - starts[start]);
            if (fabs(log(level / before)) > log1p(threshold) + THRESHOLD_MARGIN * noise)
                break;
            level = before;
        }
        level = median_of(times->items + start, end - start);
        while (end > start)
            levels[--end] = level;
    }
    return levels;
}
