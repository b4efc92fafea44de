/* Finds lasting steps in a history of times, among noise and brief spikes. */
#ifndef CLI_ANALYSIS_STEPS_H
#define CLI_ANALYSIS_STEPS_H

#include "cli/base/samples.h"

/* A level has to hold for this many runs. */
enum { STEP_LEAST_RUNS = 3 };

/* Gives each time's level, which is the median of its stretch of the history. Neighbouring levels
 * are equal, or differ by more than the noise allows and by more than `threshold`, a fraction. The
 * times must be above 0, and the array is the pool's. */
const double *step_levels(const sample_list *times, double threshold);

#endif
