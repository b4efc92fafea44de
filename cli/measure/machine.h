/* What a reader needs in order to repeat a run. */
#ifndef CLI_MEASURE_MACHINE_H
#define CLI_MEASURE_MACHINE_H

#include "cli/measure/device.h"
#include "cli/report/result.h"

#define PBENCH_VERSION PB_VERSION

/* Defined by the build. */
extern const char build_commit[], build_flags[];

build_info describe_build(void);

const char *cpu_name(void);

/* Its texts point into `devices`. A result set takes its two arrays over; or else free them. */
machine_info describe_machine(const ocl_info *devices, size_t device_count);
void machine_free(machine_info *machine);

/* Every OpenCL device, to be freed, as a child process sees them. With none, `absence` says why. */
ocl_info *list_devices(size_t *count, pb_error *absence);

#endif
