/* Helpers for a plug-in that times its own OpenCL kernels. SPDX-License-Identifier: MIT
 *
 * They build the kernels, keep a buffer for each of the problem's arrays, and move those arrays.
 * A plug-in calls pbench_cl_prepare() in `prepare` and PBENCH_CL_LAUNCH() in `run`, and puts
 * PBENCH_CL_HOOKS() in its row, as example_opencl.c does. Link it with -lOpenCL. */
#ifndef PBENCH_OPENCL_PLUGIN_H
#define PBENCH_OPENCL_PLUGIN_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#include "pbench.h"

#include <CL/cl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define PBENCH_CL_MAX_KERNELS 32
#define PBENCH_CL_MAX_BUFFERS 32

typedef enum {
    PBENCH_CL_COPY,
    PBENCH_CL_CRS,
    PBENCH_CL_SORT, /* or segsort */
    PBENCH_CL_BFS,
    PBENCH_CL_OWN
} pbench_cl_family;

/* What pbench_cl_prepare() leaves in `job->state`. */
typedef struct {
    /* Each buffer is named after the array that it holds, and is NULL where that array is. */
    cl_mem from, to;                               /* copy */
    cl_mem shards, targets, sources, coefficients; /* crs: one stripe, to encode or decode */
    cl_mem keys, values, offsets;                  /* sort and segsort */
    cl_mem in_offsets, parents;                    /* bfs, with `offsets`, `targets`, `sources` */
    cl_mem input, output;                          /* a family of your own */

    cl_mem scratch[8]; /* yours, for what pbench_cl_buffer() returns */
    void *state;       /* yours, for anything else */

    /* The helpers' own. */
    pbench_cl_family family;
    pbench_status status;
    cl_program program;
    cl_uint kernel_count, buffer_count;
    cl_kernel kernels[PBENCH_CL_MAX_KERNELS];
    char names[PBENCH_CL_MAX_KERNELS][128];
    cl_mem buffers[PBENCH_CL_MAX_BUFFERS];
} pbench_cl;

static inline pbench_cl *pbench_cl_of(const pbench_job *job) {
    return (pbench_cl *)job->state;
}

/* The first failure so far. After one the helpers do nothing, so a hook need only return this. */
static inline pbench_status pbench_cl_status(const pbench_job *job) {
    return pbench_cl_of(job)->status;
}

/* Notes the result of an OpenCL call. A device that is out of memory skips the case. */
static inline pbench_status pbench_cl_check(pbench_job *job, cl_int code, const char *what) {
    pbench_cl *cl = pbench_cl_of(job);
    if (code == CL_SUCCESS || cl->status != PBENCH_OK)
        return cl->status;
    const int is_full = code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_INVALID_BUFFER_SIZE;
    const char *cause =
        is_full                          ? "not enough device memory, "
        : code == CL_INVALID_KERNEL_NAME ? "no kernel has that name, "
        : code == CL_INVALID_ARG_SIZE    ? "an argument's size is not that of the kernel's type, "
        : code == CL_INVALID_KERNEL_ARGS || code == CL_INVALID_ARG_INDEX
            ? "the kernel takes another number of arguments, "
        : code == CL_INVALID_WORK_GROUP_SIZE ? "the device does not take that group size, "
                                             : "";
    snprintf(job->message, sizeof job->message, "%.200s: %sOpenCL error %d", what, cause, code);
    return cl->status = is_full ? PBENCH_SKIP : PBENCH_FAIL;
}

/* A buffer of your own, which is released with the rest. Make it in `prepare`. */
static inline cl_mem pbench_cl_buffer(pbench_job *job, size_t bytes) {
    pbench_cl *cl = pbench_cl_of(job);
    if (cl->buffer_count == PBENCH_CL_MAX_BUFFERS)
        pbench_cl_check(job, CL_OUT_OF_RESOURCES, "more than PBENCH_CL_MAX_BUFFERS buffers");
    if (cl->status != PBENCH_OK)
        return NULL;
    cl_int code = CL_SUCCESS;
    cl_mem buffer =
        clCreateBuffer(job->opencl->context, CL_MEM_READ_WRITE, bytes ? bytes : 1, NULL, &code);
    if (pbench_cl_check(job, code, "allocating a buffer") == PBENCH_OK)
        cl->buffers[cl->buffer_count++] = buffer;
    return buffer;
}

/* ---- Launching ---- */

/* A kernel's argument: a variable of the kernel's own type, or so many bytes of local memory. */
#define PBENCH_CL_ARG(variable) sizeof(__typeof__(variable)), (const void *)&(variable)
#define PBENCH_CL_LOCAL(bytes) (size_t)(bytes), (const void *)NULL

/* PBENCH_CL_LAUNCH(job, "name", items, group, PBENCH_CL_ARG(a), ...) enqueues a kernel in groups of
 * `group` work-items, and records its time. `items` is rounded up to whole groups, so the kernel
 * must check its bounds. With no items, nothing is launched. */
#define PBENCH_CL_LAUNCH(...) pbench_cl_launch(__VA_ARGS__, SIZE_MAX)

static inline pbench_status pbench_cl_launch(pbench_job *job, const char *name, size_t items,
                                             size_t group, ...) {
    const pbench_cl *cl = pbench_cl_of(job);
    cl_kernel kernel = NULL;
    for (cl_uint i = 0; i < cl->kernel_count && !kernel; i++)
        kernel = strcmp(cl->names[i], name) == 0 ? cl->kernels[i] : NULL;
    cl_int code = !kernel ? CL_INVALID_KERNEL_NAME : !group ? CL_INVALID_WORK_GROUP_SIZE : 0;
    if (code != CL_SUCCESS || cl->status != PBENCH_OK || items == 0)
        return pbench_cl_check(job, code, name);
    va_list arguments;
    va_start(arguments, group);
    size_t bytes = 0;
    for (cl_uint i = 0; code == CL_SUCCESS && (bytes = va_arg(arguments, size_t)) != SIZE_MAX; i++)
        code = clSetKernelArg(kernel, i, bytes, va_arg(arguments, const void *));
    va_end(arguments);
    const size_t all = (items + group - 1) / group * group;
    if (code == CL_SUCCESS)
        code = clEnqueueNDRangeKernel(job->opencl->queue, kernel, 1, NULL, &all, &group, 0, NULL,
                                      job->opencl->kernel_event(job->opencl, kernel));
    return pbench_cl_check(job, code, name);
}

/* ---- The problem's arrays ---- */

enum { PBENCH_CL_ALLOCATE = 1, PBENCH_CL_UPLOAD = 2, PBENCH_CL_RESET = 4, PBENCH_CL_DOWNLOAD = 8 };

/* Copies the bytes at `host` to that offset in the buffer, or back, if the step is among `moves`.
 */
static inline void pbench_cl_move(pbench_job *job, uint32_t step, uint32_t moves, cl_mem buffer,
                                  size_t offset, const void *host, size_t bytes) {
    if (!(step & moves) || !host || !bytes || pbench_cl_status(job) != PBENCH_OK)
        return;
    cl_command_queue queue = job->opencl->queue;
    const cl_int code =
        step == PBENCH_CL_DOWNLOAD
            ? clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, bytes, (void *)host, 0, NULL,
                                  NULL)
            : clEnqueueWriteBuffer(queue, buffer, CL_FALSE, offset, bytes, host, 0, NULL, NULL);
    pbench_cl_check(job, code, "moving an array");
}

static inline void pbench_cl_array(pbench_job *job, uint32_t step, uint32_t moves, cl_mem *buffer,
                                   const void *host, size_t bytes) {
    if (host && step == PBENCH_CL_ALLOCATE)
        *buffer = pbench_cl_buffer(job, (bytes + 63) / 64 * 64);
    pbench_cl_move(job, step, moves, *buffer, 0, host, bytes);
}

static inline void pbench_cl_shards(pbench_job *job, uint32_t step, uint32_t moves,
                                    const uint8_t *chosen, size_t count) {
    const pbench_crs *crs = job->crs;
    for (size_t i = 0; i < count; i++)
        pbench_cl_move(job, step, moves, pbench_cl_of(job)->shards, chosen[i] * crs->stride,
                       crs->shards[chosen[i]], crs->shard_size);
}

/* Inputs are uploaded. Outputs are reset before each run, and downloaded after it. */
static inline pbench_status pbench_cl_arrays(pbench_job *job, uint32_t step) {
    const uint32_t in = PBENCH_CL_UPLOAD;
    const uint32_t out = PBENCH_CL_RESET | PBENCH_CL_DOWNLOAD;
    pbench_cl *cl = pbench_cl_of(job);
    if (cl->family == PBENCH_CL_COPY) {
        pbench_cl_array(job, step, in, &cl->from, job->copy->from, job->copy->size);
        pbench_cl_array(job, step, out, &cl->to, job->copy->to, job->copy->size);
    } else if (cl->family == PBENCH_CL_CRS) {
        const pbench_crs *crs = job->crs;
        pbench_cl_array(job, step, 0, &cl->shards, crs->shards[0],
                        crs->stride * (crs->k + crs->m - 1) + crs->shard_size);
        pbench_cl_shards(job, step, in, crs->sources, crs->k);
        pbench_cl_shards(job, step, out, crs->targets, crs->target_count);
        pbench_cl_array(job, step, in, &cl->targets, crs->targets, crs->target_count);
        pbench_cl_array(job, step, in, &cl->sources, crs->sources, crs->k);
        pbench_cl_array(job, step, in, &cl->coefficients, crs->coefficients,
                        (size_t)crs->target_count * crs->k);
    } else if (cl->family == PBENCH_CL_SORT) {
        const pbench_sort *sort = job->sort;
        const size_t words = sort->pairs && !sort->values ? 2 : 1;
        pbench_cl_array(job, step, in | out, &cl->keys, sort->keys,
                        sort->count * words * sort->key_bytes);
        pbench_cl_array(job, step, in | out, &cl->values, sort->values,
                        sort->count * sizeof *sort->values);
        pbench_cl_array(job, step, in | PBENCH_CL_RESET, &cl->offsets, sort->offsets,
                        (sort->segments + 1) * sizeof *sort->offsets);
    } else if (cl->family == PBENCH_CL_BFS) {
        const pbench_bfs *bfs = job->bfs;
        const size_t vertices = bfs->vertices * sizeof(cl_uint);
        const size_t arcs = bfs->arcs * sizeof(cl_uint);
        pbench_cl_array(job, step, in, &cl->offsets, bfs->offsets, vertices + sizeof(cl_uint));
        pbench_cl_array(job, step, in, &cl->targets, bfs->targets, arcs);
        pbench_cl_array(job, step, in, &cl->in_offsets, bfs->in_offsets,
                        vertices + sizeof(cl_uint));
        pbench_cl_array(job, step, in, &cl->sources, bfs->sources, arcs);
        pbench_cl_array(job, step, out, &cl->parents, bfs->parents, vertices);
    } else {
        pbench_cl_array(job, step, in, &cl->input, job->own->input, job->own->input_bytes);
        pbench_cl_array(job, step, out, &cl->output, job->own->output, job->own->output_bytes);
    }
    return cl->status;
}

/* ---- The hooks ---- */

static inline double pbench_cl_now_ns(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline pbench_status pbench_cl_build_failed(pbench_job *job, cl_int code) {
    const pbench_cl *cl = pbench_cl_of(job);
    cl_device_id device = job->opencl->device;
    size_t bytes = 0;
    pbench_cl_check(job, code, "building the kernels");
    clGetProgramBuildInfo(cl->program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = (char *)calloc(bytes + 1, 1);
    if (log && bytes) {
        clGetProgramBuildInfo(cl->program, device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
        const size_t used = strlen(job->message);
        snprintf(job->message + used, sizeof job->message - used, ": %s", log);
    }
    free(log);
    return cl->status;
}

/* Builds the kernels of `source` with the compiler's `options`, and allocates the buffers. */
static inline pbench_status pbench_cl_prepare(pbench_job *job, pbench_cl_family family,
                                              const char *source, const char *options) {
    pbench_cl *cl = (pbench_cl *)calloc(1, sizeof *cl);
    job->state = cl;
    if (!cl)
        return pbench_skip(job, "out of memory");
    cl->family = family;
    cl_int code = CL_SUCCESS;
    cl->program = clCreateProgramWithSource(job->opencl->context, 1, &source, NULL, &code);
    const double start_ns = pbench_cl_now_ns();
    if (code == CL_SUCCESS)
        code = clBuildProgram(cl->program, 1, &job->opencl->device, options, NULL, NULL);
    job->build_ns = pbench_cl_now_ns() - start_ns;
    if (code != CL_SUCCESS)
        return pbench_cl_build_failed(job, code);
    code = clCreateKernelsInProgram(cl->program, PBENCH_CL_MAX_KERNELS, cl->kernels,
                                    &cl->kernel_count);
    cl->kernel_count = code == CL_SUCCESS ? cl->kernel_count : 0;
    for (cl_uint i = 0; i < cl->kernel_count && code == CL_SUCCESS; i++)
        code = clGetKernelInfo(cl->kernels[i], CL_KERNEL_FUNCTION_NAME, sizeof cl->names[i],
                               cl->names[i], NULL);
    pbench_cl_check(job, code, "listing the kernels");
    return pbench_cl_arrays(job, PBENCH_CL_ALLOCATE);
}

static inline pbench_status pbench_cl_upload(pbench_job *job) {
    return pbench_cl_arrays(job, PBENCH_CL_UPLOAD);
}

static inline pbench_status pbench_cl_reset(pbench_job *job) {
    return pbench_cl_arrays(job, PBENCH_CL_RESET);
}

static inline pbench_status pbench_cl_download(pbench_job *job) {
    return pbench_cl_arrays(job, PBENCH_CL_DOWNLOAD);
}

static inline void pbench_cl_release(pbench_job *job) {
    pbench_cl *cl = pbench_cl_of(job);
    if (!cl)
        return;
    /* After a failure, queued commands may still point into host memory. */
    clFinish(job->opencl->queue);
    for (cl_uint i = 0; i < cl->buffer_count; i++)
        clReleaseMemObject(cl->buffers[i]);
    for (cl_uint i = 0; i < cl->kernel_count; i++)
        clReleaseKernel(cl->kernels[i]);
    if (cl->program)
        clReleaseProgram(cl->program);
    free(cl);
}

/* For a row of pbench_impl: your two hooks, and the helpers for the rest. */
#define PBENCH_CL_HOOKS(prepare_hook, run_hook)                                                    \
    .prepare = (prepare_hook), .reset = pbench_cl_reset, .run = (run_hook),                        \
    .release = pbench_cl_release, .upload = pbench_cl_upload, .download = pbench_cl_download

#endif
