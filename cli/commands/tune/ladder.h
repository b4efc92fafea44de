/* The values of a setting that are worth trying from a given one. Each is in the setting's range
 * and of its form, and differs from `from`. A direction is 1 for up, and -1 for down. */
#ifndef CLI_COMMANDS_TUNE_LADDER_H
#define CLI_COMMANDS_TUNE_LADDER_H

#include "cli/base/samples.h"

#include <pbench/algos.h>

/* Every value but `from`, the nearest first, if the setting has only a few; otherwise none. */
sample_list ladder_choices(const pb_setting *setting, double from);

/* Ever longer steps, from a factor of 2 to the end of the range. */
sample_list ladder_strides(const pb_setting *setting, double from, int32_t direction);

/* One step by this factor, or to the next value if that is further. NaN at the end of the range. */
double ladder_step(const pb_setting *setting, double from, int32_t direction, double factor);

#endif
