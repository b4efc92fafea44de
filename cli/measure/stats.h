/* Order statistics, which make no assumption about how timings are distributed. */
#ifndef CLI_MEASURE_STATS_H
#define CLI_MEASURE_STATS_H

#include "datasets/support/base.h"

typedef struct {
    double *values;
    size_t count;
} sample_list;

void samples_add(sample_list *samples, double value);

void samples_sort(sample_list *samples);

typedef struct {
    double median;
    double low, high; /* its 95% confidence interval; the whole range below six samples */
} summary;

/* All NaN for no samples. */
summary summarise(const sample_list *samples);

/* Below six samples even the whole range misses the median too often to be a 95% interval. */
static inline bool summary_has_interval(size_t samples) {
    return samples >= 6;
}

/* A median whose interval is wider than plus or minus this fraction is too noisy to trust. */
#define NOISY_SPREAD 0.10

/* Half the interval's width, as a fraction of the median. */
static inline double summary_spread(summary s) {
    return (s.high - s.low) / 2 / s.median;
}

/* The geometric mean of ratios. Zero-initialise it. */
typedef struct {
    double log_sum;
    size_t count;
} ratio_mean;

void ratio_add(ratio_mean *mean, double ratio); /* ignores all but finite, positive ones */
double ratio_value(ratio_mean mean);

#endif
