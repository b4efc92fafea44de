/* What the built-in sorts and segmented sorts share: their limit, and their data on a device. */
#include "cli/families/sort/sort.h"

#include "cli/families/builtin.h"

sort_shape job_sort_shape(const pbench_job *job) {
    return (sort_shape){(key_type)job->sort->type, job->sort->pairs, job->sort->count};
}

pbench_status sort_accepts(pbench_job *job) {
    if (max_size(job->sort->count, job->sort->segments) <= SORT_MAX_COUNT)
        return PBENCH_OK;
    snprintf(job->message, sizeof job->message, "more than the limit of %zu keys or segments",
             SORT_MAX_COUNT);
    return PBENCH_SKIP;
}

static size_t offsets_bytes(const pbench_sort *sort) {
    return sort->segments ? (sort->segments + 1) * sizeof(uint64_t) : 0;
}

size_t sort_device_bytes(const pbench_job *job) {
    return ocl_prefers_host_memory(job_device(job))
               ? 0
               : ocl_items_bytes(job_sort_shape(job)) + offsets_bytes(job->sort);
}

void *sort_device_start(pbench_job *job, size_t state_bytes) {
    const pbench_sort *sort = job->sort;
    sort_device_state *state = job_start_task(job, state_bytes);
    ocl_task *task = &state->task;
    const bool wrap = ocl_prefers_host_memory(task->device);
    state->items.keys =
        ocl_buffer_new(task, sort->count * sort->key_bytes, wrap ? sort->keys : NULL);
    if (sort->pairs)
        state->items.values =
            ocl_buffer_new(task, sort->count * sizeof(uint32_t), wrap ? sort->values : NULL);
    if (sort->segments)
        state->offsets =
            ocl_buffer_new(task, offsets_bytes(sort), wrap ? (void *)sort->offsets : NULL);
    return state;
}

pbench_status sort_device_upload(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    sort_device_state *state = job->state;
    ocl_write(&state->task, state->items.keys, sort->keys, 0, sort->count * sort->key_bytes);
    ocl_write(&state->task, state->items.values, sort->values, 0,
              sort->pairs * sort->count * sizeof(uint32_t));
    ocl_write(&state->task, state->offsets, sort->offsets, 0, offsets_bytes(sort));
    return job_task_status(job);
}

pbench_status sort_device_download(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    sort_device_state *state = job->state;
    ocl_read(&state->task, state->items.keys, sort->keys, 0, sort->count * sort->key_bytes);
    ocl_read(&state->task, state->items.values, sort->values, 0,
             sort->pairs * sort->count * sizeof(uint32_t));
    return job_task_status(job);
}
