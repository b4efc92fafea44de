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

machine_info describe_machine(ocl_info_list devices);

/* Every OpenCL device, as a child process sees them. With none, `absence` says why. */
ocl_info_list list_devices(error_info *absence);

#endif
