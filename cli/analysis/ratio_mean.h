#ifndef CLI_ANALYSIS_RATIO_MEAN_H
#define CLI_ANALYSIS_RATIO_MEAN_H

#include "datasets/support/base.h"

/* The geometric mean of ratios. Zero-initialise it. */
typedef struct {
    double log_sum;
    size_t count;
} ratio_mean;

void ratio_add(ratio_mean *mean, double ratio); /* ignores all but finite, positive ones */
double ratio_value(ratio_mean mean);

#endif
