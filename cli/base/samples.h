/* A list of timings, and its median with a confidence interval. Neither assumes anything about how
 * timings are distributed. */
#ifndef CLI_BASE_SAMPLES_H
#define CLI_BASE_SAMPLES_H

#include "cli/base/pool.h"

typedef LIST_OF(double) sample_list;

/* Rounded for a file. Picoseconds are below any clock's reach, and further digits only fill it. */
double thousandths(double value);

void samples_sort(sample_list *samples);

typedef struct {
    double median;
    double low, high; /* its 95% confidence interval; the whole range below six samples */
} summary;

/* All NaN for no samples. */
summary summarise(const sample_list *samples);

/* Half the interval's width, as a fraction of the median. */
static inline double summary_spread(summary s) {
    return (s.high - s.low) / 2 / s.median;
}

#endif
