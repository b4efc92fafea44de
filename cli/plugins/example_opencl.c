/* An OpenCL plug-in: Batcher's odd-even merge sort of 32-bit keys, with one launch for each step.
 *
 *     cc -O2 -shared -fPIC example_opencl.c -lOpenCL -o odd-even.so
 *     pbench run --plugin ./odd-even.so --algo odd-even,bitonic --backend ocl --counts 1K..1M:4 */
#define CL_TARGET_OPENCL_VERSION 120
#include "pbench.h"

#include <CL/cl.h>
#include <stdlib.h>

/* While runs of `run` keys are merged, this compares keys that lie `gap` apart. */
static const char *source =
    "kernel void exchange(global uint *keys, uint count, uint run, uint gap) {\n"
    "    const uint i = get_global_id(0), low = 2 * i - i % gap + gap % run, high = low + gap;\n"
    "    if (high >= count || (low ^ high) >= 2 * run) return;\n"
    "    const uint a = keys[low], b = keys[high];\n"
    "    keys[low] = min(a, b);\n"
    "    keys[high] = max(a, b);\n"
    "}\n";

enum { GROUP_ITEMS = 64, MAX_KEYS = 1 << 30 };

typedef struct {
    cl_program program;
    cl_kernel kernel;
    cl_mem keys;
} sorter;

static pbench_status status_of(pbench_job *job, cl_int code) {
    snprintf(job->message, sizeof job->message, "OpenCL error %d", code);
    return code == CL_SUCCESS ? PBENCH_OK : PBENCH_FAIL;
}

static size_t key_bytes(const pbench_job *job) {
    return job->sort->count * sizeof(cl_uint);
}

static pbench_status accepts(pbench_job *job) {
    const pbench_sort *sort = job->sort;
    return sort->type == PBENCH_U32 && !sort->pairs && sort->count && sort->count <= MAX_KEYS
               ? PBENCH_OK
               : pbench_skip(job, "only 1 to 2^30 u32 keys");
}

static pbench_status prepare(pbench_job *job) {
    const pbench_opencl *opencl = job->opencl;
    sorter *self = job->state = calloc(1, sizeof *self);
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (self)
        self->program = clCreateProgramWithSource(opencl->context, 1, &source, NULL, &code);
    if (code == CL_SUCCESS)
        code = clBuildProgram(self->program, 1, &opencl->device, "", NULL, NULL);
    if (code == CL_SUCCESS)
        self->kernel = clCreateKernel(self->program, "exchange", &code);
    if (code == CL_SUCCESS)
        self->keys =
            clCreateBuffer(opencl->context, CL_MEM_READ_WRITE, key_bytes(job), NULL, &code);
    return status_of(job, code);
}

static void release(pbench_job *job) {
    sorter *self = job->state;
    if (self && self->keys)
        clReleaseMemObject(self->keys);
    if (self && self->kernel)
        clReleaseKernel(self->kernel);
    if (self && self->program)
        clReleaseProgram(self->program);
    free(self);
}

/* The hooks only enqueue. pbench waits for the queue after each. */
static pbench_status upload(pbench_job *job) {
    const sorter *self = job->state;
    return status_of(job, clEnqueueWriteBuffer(job->opencl->queue, self->keys, CL_FALSE, 0,
                                               key_bytes(job), job->sort->keys, 0, NULL, NULL));
}

static pbench_status download(pbench_job *job) {
    const sorter *self = job->state;
    return status_of(job, clEnqueueReadBuffer(job->opencl->queue, self->keys, CL_FALSE, 0,
                                              key_bytes(job), job->sort->keys, 0, NULL, NULL));
}

static pbench_status run(pbench_job *job) {
    const sorter *self = job->state;
    const pbench_opencl *opencl = job->opencl;
    const cl_uint count = (cl_uint)job->sort->count;
    const size_t items = (count / 2 / GROUP_ITEMS + 1) * (size_t)GROUP_ITEMS;
    cl_int code = CL_SUCCESS;
    clSetKernelArg(self->kernel, 0, sizeof(cl_mem), &self->keys);
    clSetKernelArg(self->kernel, 1, sizeof count, &count);
    for (cl_uint length = 1; length < count; length *= 2) {
        for (cl_uint gap = length; gap > 0 && code == CL_SUCCESS; gap /= 2) {
            clSetKernelArg(self->kernel, 2, sizeof length, &length);
            clSetKernelArg(self->kernel, 3, sizeof gap, &gap);
            code = clEnqueueNDRangeKernel(opencl->queue, self->kernel, 1, NULL, &items, NULL, 0,
                                          NULL, opencl->kernel_event(opencl, self->kernel));
        }
    }
    return code == CL_SUCCESS ? PBENCH_OK : status_of(job, code);
}

/* A sort overwrites its input, so `reset` uploads the keys again before each run. */
static const pbench_impl impls[] = {
    {.name = "odd-even",
     .family = "sort",
     .backend = PBENCH_OCL,
     .accepts = accepts,
     .memory = key_bytes,
     .prepare = prepare,
     .upload = upload,
     .reset = upload,
     .run = run,
     .download = download,
     .release = release},
};
PBENCH_PLUGIN(impls, NULL);
