/* What a reader needs in order to repeat a run. */
#ifndef CLI_MEASURE_MACHINE_H
#define CLI_MEASURE_MACHINE_H

#include "cli/measure/device.h"
#include "cli/measure/json.h"

#define PBENCH_VERSION PB_VERSION

/* Defined by the build. */
extern const char build_commit[], build_flags[];

cJSON *describe_build(void);
cJSON *describe_machine(const ocl_info *devices, size_t device_count);

#endif
