#include "cli/measure/record.h"

#include "cli/report/result_json.h"

#include <math.h>

result record_case(const planned_case *planned, case_status status, const char *reason) {
    const contender *contender = planned->contender;
    return (result){.id = planned->id,
                    .family = contender->family->name,
                    .algo = contender->impl.name,
                    .backend = backend_names[contender->impl.backend],
                    .threads = planned->threads,
                    .device = planned->device ? planned->device->name : NULL,
                    .plugin = contender->plugin,
                    .library = contender->library,
                    .plugin_hash = contender->plugin_hash,
                    .params = params_copy(&planned->params),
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
        times.index = device->info.index;
        times.type = ocl_type_name(&device->info);
        times.driver = device->info.driver;
        times.shape = device->handles.cpu_shape ? "cpu" : "gpu";
        const pb_cl_warps warps = pb_cl_warps_of(device->handles.library);
        times.warps = warps == PB_WARPS_AUTO ? NULL : warp_names[warps];
    }
    return times;
}

/* Picoseconds are below any clock's reach, and further digits only fill the file. */
static double rounded(double ns) {
    return round(ns * 1000) / 1000;
}

/* Its total, had every repetition been a typical one. */
static double weight_of(const sample_list *ns) {
    return ns->count ? summarise(ns).median * (double)ns->count : 0;
}

/* The kernels' times add up to the median of their sum. */
static void record_kernels(const trial *trial, result *item) {
    const kernel_totals kernels = trial->kernels;
    double total_ns = 0;
    for (size_t i = 0; i < kernels.count; i++)
        total_ns += weight_of(&kernels.items[i].ns);
    for (size_t i = 0; total_ns > 0 && i < kernels.count; i++) {
        params row = {0};
        params_set_text(&row, "name", kernels.items[i].name);
        params_set_real(
            &row, "launches",
            rounded((double)kernels.items[i].launches / (double)trial->kernel_ns.count));
        params_set_real(
            &row, "ns",
            rounded(item->device_times.kernel_ns * weight_of(&kernels.items[i].ns) / total_ns));
        result_add_detail(item, "kernels", true, row);
    }
}

static void record_times(const trial *trial, result *item) {
    for (size_t i = 0; i < trial->samples.count; i++)
        samples_add(&item->samples, rounded(trial->samples.values[i]));
    item->time = summarise(&item->samples);
    item->isa = trial->job.tier;
    item->batch = trial->batch;
    item->prepare_ns = trial->prepare_ns;
    item->throughput = trial->instance->work * 1e9 / rounded(item->time.median);
    item->unit = trial->family->unit;
    item->scratch_bytes = trial->scratch_bytes;
    item->scratch_measured = !trial->impl.memory && !isnan(trial->scratch_bytes);
    item->on_device = backend_is_device(trial->impl.backend);
    if (item->on_device)
        item->device_times = record_device(trial, item->time.median);
    record_kernels(trial, item);
    item->counters = params_copy(&trial->counts);
}

char *record_trial(const trial *trial) {
    const bool ok = trial->status == CASE_OK;
    result item = record_case(trial->planned, trial->status, ok ? NULL : trial->reason.message);
    if (ok)
        record_times(trial, &item);
    if (ok && trial->family->record)
        trial->family->record(trial->instance, &trial->job, &item);
    char *line = result_print(&item);
    result_free(&item);
    return line;
}
