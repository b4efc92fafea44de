#include "algos/runtime/tuning/device.h"

device_tuning default_device_tuning(void) {
    device_tuning device = {0};
    device.cpu_device_fix_from = 2049;     /* longer than the longest bin */
    device.cpu_device_loop_from = 1 << 18; /* a radix sort repays its launches for every segment */
    device.cpu_device_radix_from = 256;
    device.cpu_device_segments_per_unit = 4;
    device.gpu_few_keys = 16384;
    device.gpu_few_segments = 256;
    return device;
}
