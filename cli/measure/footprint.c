#include "cli/measure/footprint.h"

#include "cli/machine/capacity.h"

/* Left free for stacks, page tables and the result file, and for an OpenCL driver's compiler. */
#define HOST_RESERVE (16 * MIB)
#define COMPILER_RESERVE (128 * MIB)

footprint footprint_start(const planned_case *planned, bool cold, size_t reclaimed) {
    const device_info *device = planned->device;
    const size_t available = memory_available();
    footprint start = {.host = HOST_RESERVE + (device ? COMPILER_RESERVE : 0),
                       .host_limit = available + min_size(reclaimed, SIZE_MAX - available),
                       .device_limit = device ? device->memory : SIZE_MAX};
    const size_t eviction = cold ? evictor_bytes(device, planned->threads) : 0;
    start.device = device ? eviction : 0;
    start.host += !device || device->shares_host_memory ? eviction : 0;
    return start;
}

bool footprint_add(footprint *footprint, const trial *trial, error_info *error) {
    const device_info *device = trial->planned->device;
    const instance *instance = trial->instance;
    const size_t allocated = trial->impl.memory ? (size_t)trial->scratch_bytes : 0;
    const bool on_host =
        !backend_is_device(trial->impl.backend) || (device && device->shares_host_memory);

    struct footprint sum = *footprint;
    sum.shared = max_size(sum.shared, instance->input_bytes + trial->slots * instance->slot_bytes);
    sum.host += instance->own_bytes + (on_host ? allocated : 0);
    sum.device += device ? allocated : 0;
    if (sum.shared + sum.host > sum.host_limit)
        return FAIL(error, ERROR_CAPACITY, "needs %s of memory, and %s is available",
                    format_bytes(sum.shared + sum.host), format_bytes(sum.host_limit));
    if (sum.device > sum.device_limit)
        return FAIL(error, ERROR_CAPACITY, "needs %s of device memory, and the device has %s",
                    format_bytes(sum.device), format_bytes(sum.device_limit));
    *footprint = sum;
    return true;
}
