#include "algos/runtime/tuning/measured.h"

/* A row is {device, setting, value}, for each setting that `pbench tune` has changed on that
 * device. Say in a comment which driver it had. Values from a model or a guess do not belong here.
 */
const measured_setting measured_settings[] = {
    {0},
};
