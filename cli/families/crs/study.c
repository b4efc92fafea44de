/* The erasure-coding study's claims. */
#include "cli/base/units.h"
#include "cli/families/crs/options.h"
#include "cli/families/registry.h"
#include "cli/families/studies.h"

#include <math.h>

/* What counts as "near 1 MB" and as "large" is our choice. */
#define NEAR_FROM (256 * KIB)
#define NEAR_TO (4 * MIB)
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
        has[(size_of(item) >= NEAR_FROM) + (size_of(item) > NEAR_TO)] = true;
        peak = item->throughput > peak->throughput ? item : peak;
    }
    if (!has[0] || !has[1] || !has[2])
        return FINDING(CLAIM_UNTESTED, "it takes sizes below, within and above 256 KiB to 4 MiB");
    return FINDING(holds_if(size_of(peak) >= NEAR_FROM && size_of(peak) <= NEAR_TO),
                   "the peak is %s, by %s at %s; near means 256 KiB to 4 MiB",
                   format_rate(peak->throughput, "B/s"), peak->algo, format_bytes(size_of(peak)));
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

static const claim claims[] = {
    {"CRS", "The peak is on the CPU, near 1 MB", "crs-throughput", ON_CPUS, test_peak},
    {"CRS", "A GPU wins on large buffers", "crs-transfers", ON_GPUS, test_gpu_wins},
    {0}};

/* A coder reads k shards and writes its targets. An update reads one, and rewrites the parity. */
static double traffic(const params *point) {
    if (params_is(point, "op", "update"))
        return 1 + 2 * params_number(point, "m");
    const char *targets = params_find(point, "lost") ? "lost" : "m";
    return 1 + (double)params_integer(point, targets) / params_number(point, "k");
}

const study crs_study = {.family = &crs_family,
                         .figures = crs_figures,
                         .claims = claims,
                         .headlines = {{"Cauchy Reed-Solomon coding", "crs-backends"}},
                         .ceiling = "copy",
                         .traffic = traffic};
