/* The erasure-coding study's claims. */
#include "cli/families/crs/study.h"
#include "cli/base/units.h"
#include "cli/families/crs/options.h"
#include "cli/families/guides.h"

#include <math.h>

/* What counts as "large" is our choice. */
#define LARGE_FROM (64 * MIB)

static size_t size_of(const result *item) {
    return params_integer(&item->params, "size");
}

static bool same_job(const result *a, const result *b) {
    return crs_stripes(&a->params) == crs_stripes(&b->params) &&
           params_integer(&a->params, "k") == params_integer(&b->params, "k") &&
           params_integer(&a->params, "m") == params_integer(&b->params, "m") &&
           params_is(&a->params, "op", params_text(&b->params, "op"));
}

static finding test_peak(const claim_scope *scope) {
    const result *peak = scope->results.items[0];
    bool has[3] = {false};
    FOR_EACH (item, scope->results) {
        if (!same_job(item, peak))
            continue;
        has[(size_of(item) >= CRS_NEAR_FROM) + (size_of(item) > CRS_NEAR_TO)] = true;
        peak = item->throughput > peak->throughput ? item : peak;
    }
    if (!has[0] || !has[1] || !has[2])
        return FINDING(CLAIM_UNTESTED, "it takes sizes below, within and above 256 KiB to 4 MiB");
    return FINDING(holds_if(size_of(peak) >= CRS_NEAR_FROM && size_of(peak) <= CRS_NEAR_TO),
                   "the peak is %s, by %s at %s", format_rate(peak->throughput, "B/s"), peak->algo,
                   format_bytes(size_of(peak)));
}

static finding test_gpu_wins(const claim_scope *scope) {
    const result *gpu = scope->results.items[0];
    FOR_EACH (item, scope->results) {
        if (same_job(item, gpu) &&
            (size_of(item) > size_of(gpu) ||
             (size_of(item) == size_of(gpu) && item->throughput > gpu->throughput)))
            gpu = item;
    }
    double cpu_rate = 0;
    FOR_EACH (item, scope->machine) {
        if (!item->on_device && same_job(item, gpu) && size_of(item) == size_of(gpu))
            cpu_rate = fmax(cpu_rate, item->throughput);
    }
    if (size_of(gpu) < LARGE_FROM || cpu_rate == 0)
        return FINDING(CLAIM_UNTESTED, "it takes 64 MiB or more on both the GPU and the CPU");
    const double with_transfers = result_rate_at(gpu, gpu->device_times.end_to_end_ns);
    return FINDING(holds_if(gpu->throughput > cpu_rate),
                   "at %s the GPU is %.2f× the CPU's best with the data on the device, and "
                   "%.2f× with transfers",
                   format_bytes(size_of(gpu)), gpu->throughput / cpu_rate,
                   with_transfers / cpu_rate);
}

const claim crs_claims[] = {
    {"The peak is on the CPU, near 1 MB",
     "The peak throughput is on the CPU, with about 1 MB of data.",
     "the CPU's highest rate is at a size from 256 KiB to 4 MiB", "throughput", ON_CPUS, test_peak},
    {"A GPU wins on large buffers", "A GPU wins on large buffers.",
     "a GPU beats the CPU's best at 64 MiB or more, with the data already on the GPU", "backends",
     ON_GPUS, test_gpu_wins},
    {0}};
