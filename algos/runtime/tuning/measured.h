/* Settings that were measured on real OpenCL devices, and are the defaults on those. */
#ifndef ALGOS_RUNTIME_TUNING_MEASURED_H
#define ALGOS_RUNTIME_TUNING_MEASURED_H

#include "algos/runtime/tuning/setting.h"

typedef struct {
    const char *device; /* its CL_DEVICE_NAME */
    const char *name;
    double value;
} measured_setting;

/* It ends with a row of zeros. */
extern const measured_setting measured_settings[];

#endif
