/* A built-in job on an OpenCL device: its plan, and the buffers that mirror the problem's. */
#ifndef CLI_PLUGINS_BUILTIN_DEVICE_H
#define CLI_PLUGINS_BUILTIN_DEVICE_H

#include "cli/plugins/builtin/job.h"

#include <pbench/opencl.h>

enum { /* bits that say which hooks move a buffer, and where it lies */
       ON_UPLOAD = 1 << 0,
       ON_RESET = 1 << 1,
       ON_DOWNLOAD = 1 << 2,
       NEVER_SHARED = 1 << 3, /* the device's own memory, even if it could use the host's */
};

typedef struct {
    const void *host; /* a buffer without one is left out */
    size_t bytes;
    uint32_t flags;
} buffer_request;

enum { DEVICE_MAX_BUFFERS = 5 };

typedef struct {
    pb_cl_plan *plan;
    cl_mem buffers[DEVICE_MAX_BUFFERS];
    buffer_request requests[DEVICE_MAX_BUFFERS];
    bool shares_memory;
} device_state;

/* The problem's buffers and the library's kernels both go in whole lines of 64 bytes. */
static inline size_t device_padded(size_t bytes) {
    return (bytes + 63) / 64 * 64;
}

/* The device memory that buffers of `bytes` take: none if the device is the CPU, used as one. */
size_t device_bytes(const pbench_job *job, size_t bytes);

/* Ends a `prepare` whose plan was made with `status`: gives the job its state, with the plan and
 * the buffers. */
pbench_status device_ready(pbench_job *job, pb_status status, pb_cl_plan *plan,
                           const buffer_request requests[DEVICE_MAX_BUFFERS]);

/* The outcome of a call of libpbench-opencl. */
pbench_status device_status(pbench_job *job, pb_status status);

/* Enqueues the move of a part of one buffer. */
pbench_status device_move(pbench_job *job, size_t buffer, size_t offset, size_t bytes,
                          bool to_device);

pbench_status device_upload(pbench_job *job);
pbench_status device_reset(pbench_job *job);
pbench_status device_download(pbench_job *job);
void device_release(pbench_job *job);

/* For a file whose hooks have these names. */
#define DEVICE_HOOKS_MOVING(up, down)                                                              \
    .backend = PBENCH_OCL, .memory = memory_on_device, .prepare = prepare_on_device,               \
    .upload = (up), .reset = device_reset, .run = run_on_device, .download = (down),               \
    .release = device_release
#define DEVICE_HOOKS DEVICE_HOOKS_MOVING(device_upload, device_download)

#endif
