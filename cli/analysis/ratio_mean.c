#include "cli/analysis/ratio_mean.h"

#include <math.h>

void ratio_add(ratio_mean *mean, double ratio) {
    if (isfinite(ratio) && ratio > 0) {
        mean->log_sum += log(ratio);
        mean->count++;
    }
}

double ratio_value(ratio_mean mean) {
    return exp(mean.log_sum / (double)mean.count);
}
