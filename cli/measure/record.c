#include "cli/measure/record.h"

#include "cli/model/result_json.h"

#include <math.h>

result record_case(const planned_case *planned, case_status status, const char *reason) {
    const contender *contender = planned->contender;
    return (result){.id = planned->id,
                    .family = contender->family->name,
                    .algo = contender->impl.name,
                    .backend = backend_names[contender->impl.backend],
                    .threads = planned->threads,
                    .device = planned->device ? *planned->device : (device_info){0},
                    .plugin = contender->plugin,
                    .library = contender->library,
                    .plugin_hash = contender->plugin_hash,
                    .params = planned->params,
                    .status = status,
                    .reason = reason,
                    .scratch_bytes = NAN};
}

static device_times record_device(const trial *trial, double median_ns) {
    device_times times = {.kernel_ns = summarise(&trial->kernel_ns).median,
                          .upload_ns = summarise(&trial->upload_ns).median,
                          .download_ns = summarise(&trial->download_ns).median,
                          .build_ns = trial->job.build_ns};
    times.end_to_end_ns = times.upload_ns + median_ns + times.download_ns;
    const ocl_device *device = trial->group->device;
    if (device) {
        times.shape = device->handles.cpu_shape ? "cpu" : "gpu";
        const pb_cl_warps warps = pb_cl_warps_of(device->handles.library);
        times.warps = warps == PB_WARPS_AUTO ? NULL : warp_names[warps];
    }
    return times;
}

/* Its total, had every repetition been a typical one. */
static double weight_of(const sample_list *ns) {
    return ns->count ? summarise(ns).median * (double)ns->count : 0;
}

/* The kernels' times add up to the median of their sum. */
static void record_kernels(const trial *trial, result *item) {
    double total_ns = 0;
    FOR_EACH (kernel, trial->kernels)
        total_ns += weight_of(&kernel.ns);
    FOR_EACH (kernel, total_ns > 0 ? trial->kernels : (kernel_totals){0}) {
        params row = {0};
        params_set_text(&row, "name", kernel.name);
        params_set_real(&row, "launches",
                        thousandths((double)kernel.launches / (double)trial->kernel_ns.count));
        params_set_real(
            &row, "ns",
            thousandths(item->device_times.kernel_ns * weight_of(&kernel.ns) / total_ns));
        result_add_detail(item, "kernels", true, row);
    }
}

static void record_times(const trial *trial, result *item) {
    FOR_EACH (ns, trial->samples)
        APPEND(item->samples, thousandths(ns));
    item->time = summarise(&item->samples);
    item->isa = trial->job.tier;
    item->cpus = placement_of(trial->planned).cpus;
    item->memory_nodes = trial->group->memory_nodes;
    item->batch = trial->batch;
    item->prepare_ns = trial->prepare_ns;
    item->throughput = trial->instance->work * 1e9 / thousandths(item->time.median);
    item->unit = trial->family->unit;
    item->scratch_bytes = trial->scratch_bytes;
    item->scratch_measured = !trial->impl.memory && !isnan(trial->scratch_bytes);
    item->on_device = backend_is_device(trial->impl.backend);
    if (item->on_device)
        item->device_times = record_device(trial, item->time.median);
    record_kernels(trial, item);
    item->counters = trial->counts;
}

char *record_trial(const trial *trial) {
    const bool ok = trial->status == CASE_OK;
    result item = record_case(trial->planned, trial->status, ok ? NULL : trial->reason.message);
    if (ok)
        record_times(trial, &item);
    if (ok && trial->family->record)
        trial->family->record(trial->instance, &trial->job, &item);
    return result_print(&item);
}
