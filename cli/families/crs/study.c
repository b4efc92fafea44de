/* The erasure-coding study: its sweep and its claims. */
#include "cli/families/crs/crs.h"

#include "cli/report/claims.h"
#include "cli/report/units.h"

/* What counts as "near 1 MB" and as "large" is our choice. */
#define NEAR_FROM (256 * KIB)
#define NEAR_TO (4 * MIB)
#define LARGE_FROM (64 * MIB)

const preset crs_presets[] = {
    {"crs", "copy,crs", "--sizes 32K..256M --packet 64,4K --max-time 0.15", true},
    {"crs-full", "copy,crs",
     "--sizes 32K..256M --code 10+4,6+3,4+2 --op encode,decode --packet 64..16K:4", true},
    {0}};

static size_t size_of(const result *item) {
    return json_integer(item->params, "size");
}

static bool same_job(const result *a, const result *b) {
    return json_integer(a->params, "k") == json_integer(b->params, "k") &&
           json_integer(a->params, "m") == json_integer(b->params, "m") &&
           json_is(a->params, "op", json_text(b->params, "op"));
}

static finding test_peak(const venue *venue) {
    const result *peak = venue->results[0];
    bool has[3] = {false};
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        if (!same_job(item, peak))
            continue;
        has[(size_of(item) >= NEAR_FROM) + (size_of(item) > NEAR_TO)] = true;
        peak = result_throughput(item) > result_throughput(peak) ? item : peak;
    }
    if (!has[0] || !has[1] || !has[2])
        return finding_of(CLAIM_UNTESTED,
                          "it takes sizes below, within and above 256 KiB to 4 MiB");
    return finding_of(holds_if(size_of(peak) >= NEAR_FROM && size_of(peak) <= NEAR_TO),
                      "the peak is %s, by %s at %s; near means 256 KiB to 4 MiB",
                      format_rate(result_throughput(peak), "B/s").text,
                      json_text(peak->record, "algo"), format_bytes(size_of(peak)).text);
}

static finding test_gpu_wins(const venue *venue) {
    const result *gpu = venue->results[0];
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        if (same_job(item, gpu) &&
            (size_of(item) > size_of(gpu) ||
             (size_of(item) == size_of(gpu) && result_throughput(item) > result_throughput(gpu))))
            gpu = item;
    }
    double cpu_rate = 0;
    for (const result *item = venue->all->items; item < venue->all->items + venue->all->count;
         item++) {
        if (result_ok(item) && item->machine == gpu->machine && !result_device_times(item) &&
            same_job(item, gpu) && size_of(item) == size_of(gpu) &&
            result_throughput(item) > cpu_rate)
            cpu_rate = result_throughput(item);
    }
    if (size_of(gpu) < LARGE_FROM || cpu_rate == 0)
        return finding_of(CLAIM_UNTESTED, "it takes 64 MiB or more on both the GPU and the CPU");
    const double with_transfers =
        result_rate_at(gpu, json_number(result_device_times(gpu), "end_to_end_ns"));
    return finding_of(holds_if(result_throughput(gpu) > cpu_rate),
                      "at %s the GPU is %.2f× the CPU's best with the data on the device, and "
                      "%.2f× with transfers",
                      format_bytes(size_of(gpu)).text, result_throughput(gpu) / cpu_rate,
                      with_transfers / cpu_rate);
}

const claim crs_claims[] = {
    {"CRS", "The peak is on the CPU, near 1 MB", "crs-throughput", ON_CPUS, test_peak},
    {"CRS", "A GPU wins on large buffers", "crs-transfers", ON_GPUS, test_gpu_wins},
    {0}};
