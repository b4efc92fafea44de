#include "cli/plugins/builtin/device.h"

#include <stdlib.h>

static bool shares_memory(const pbench_opencl *opencl) {
    cl_device_type type = 0;
    clGetDeviceInfo(opencl->device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    return opencl->cpu_shape && type & CL_DEVICE_TYPE_CPU;
}

size_t device_bytes(const pbench_job *job, size_t bytes) {
    return shares_memory(job->opencl) ? 0 : bytes;
}

pbench_status device_status(pbench_job *job, pb_status status) {
    return status == PB_OK ? PBENCH_OK
                           : job_failure(job, status, pb_cl_message(job->opencl->library));
}

static pbench_status check_code(pbench_job *job, cl_int code, const char *action) {
    return device_status(job, pb_cl_check(job->opencl->library, code, action));
}

static bool is_shared(const device_state *state, size_t buffer) {
    return state->shares_memory && !(state->requests[buffer].flags & NEVER_SHARED);
}

pbench_status device_ready(pbench_job *job, pb_status status, pb_cl_plan *plan,
                           const buffer_request requests[DEVICE_MAX_BUFFERS]) {
    if (status != PB_OK)
        return device_status(job, status);
    device_state *state = job->state = malloc(sizeof *state);
    if (!state) {
        pb_cl_plan_free(plan);
        return job_status(job, PB_ERROR_MEMORY);
    }
    *state = (device_state){plan, .shares_memory = shares_memory(job->opencl)};
    job->build_ns = pb_cl_build_ns(plan);
    for (size_t i = 0; status == PB_OK && i < DEVICE_MAX_BUFFERS; i++) {
        state->requests[i] = requests[i];
        if (requests[i].host)
            status = pb_cl_buffer_new(job->opencl->library, requests[i].bytes,
                                      is_shared(state, i) ? (void *)requests[i].host : NULL,
                                      &state->buffers[i]);
    }
    return device_status(job, status);
}

/* Mapping and unmapping is how OpenCL hands shared memory between host and device. Rusticl refuses
 * to unmap what it has not finished mapping. */
static cl_int hand_over(cl_command_queue queue, cl_mem buffer, cl_map_flags flags, size_t offset,
                        size_t bytes) {
    cl_int code = CL_SUCCESS;
    void *mapped =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, offset, bytes, 0, NULL, NULL, &code);
    return code == CL_SUCCESS ? clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL)
                              : code;
}

pbench_status device_move(pbench_job *job, size_t buffer, size_t offset, size_t bytes,
                          bool to_device) {
    const device_state *state = job->state;
    cl_command_queue queue = job->opencl->queue;
    cl_mem memory = state->buffers[buffer];
    uint8_t *host = (uint8_t *)state->requests[buffer].host + offset;
    cl_int code = CL_SUCCESS;
    if (is_shared(state, buffer))
        code = hand_over(queue, memory, to_device ? CL_MAP_WRITE_INVALIDATE_REGION : CL_MAP_READ,
                         offset, bytes);
    else if (to_device)
        code = clEnqueueWriteBuffer(queue, memory, CL_FALSE, offset, bytes, host, 0, NULL, NULL);
    else
        code = clEnqueueReadBuffer(queue, memory, CL_FALSE, offset, bytes, host, 0, NULL, NULL);
    return check_code(job, code, to_device ? "copying to the device" : "copying from the device");
}

static pbench_status move_all(pbench_job *job, uint32_t hook) {
    const device_state *state = job->state;
    pbench_status status = PBENCH_OK;
    for (size_t i = 0; status == PBENCH_OK && i < DEVICE_MAX_BUFFERS; i++) {
        const buffer_request *request = &state->requests[i];
        if (state->buffers[i] && request->bytes > 0 && request->flags & hook)
            status = device_move(job, i, 0, request->bytes, hook != ON_DOWNLOAD);
    }
    return status;
}

pbench_status device_upload(pbench_job *job) {
    return move_all(job, ON_UPLOAD);
}

pbench_status device_reset(pbench_job *job) {
    return move_all(job, ON_RESET);
}

pbench_status device_download(pbench_job *job) {
    return move_all(job, ON_DOWNLOAD);
}

void device_release(pbench_job *job) {
    device_state *state = job->state;
    if (!state)
        return;
    /* After a failure, queued commands may still point into host memory. */
    clFinish(job->opencl->queue);
    for (size_t i = 0; i < DEVICE_MAX_BUFFERS; i++) {
        if (state->buffers[i])
            clReleaseMemObject(state->buffers[i]);
    }
    pb_cl_plan_free(state->plan);
    free(state);
}
