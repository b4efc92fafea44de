/* The caller's queue, what its device allows, and the programs that have been built for it. */
#ifndef ALGOS_DEVICE_QUEUE_H
#define ALGOS_DEVICE_QUEUE_H

#include "algos/runtime/base.h"

#include <pbench/opencl.h>

/* On Intel's GPUs, warps of 32 would leave each work-item too few registers. */
enum { WARP_SIZE = 32, INTEL_WARP_SIZE = 16 };

enum { OCL_MESSAGE_BYTES = 1024 };

typedef struct ocl_program {
    struct ocl_program *next;
    char *source;
    cl_program program; /* NULL if it failed to build, and then these two say why */
    pb_status status;
    char message[OCL_MESSAGE_BYTES];
    double build_ns;
} ocl_program;

struct pb_cl {
    cl_command_queue queue;
    cl_context context;
    cl_device_id device;
    pb_cl_options options;
    char name[256];
    bool is_gpu, cpu_shape;
    bool is_nvidia; /* on NVIDIA's own driver */
    pb_cl_warps warps;
    cl_uint compute_units, vector_words;
    cl_ulong max_buffer_bytes, local_bytes;
    size_t max_group_size, warp_size;
    ocl_program *programs;
    char message[OCL_MESSAGE_BYTES];
};

/* Fills in all that follows from `device` and `options`. */
pb_status ocl_describe_device(pb_cl *cl);

/* These return a status, and keep its message in `cl`, which may be NULL. */
pb_status ocl_reject(pb_cl *cl, pb_status status);
pb_status ocl_fail(pb_cl *cl, pb_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* The text of a file under kernels/, which the build compiles into the library. */
const char *embedded_text(const char *path);

/* Builds `source`, or returns the result of an earlier build of the same text. It takes ownership
 * of the text, and returns NULL if memory has run out. */
const ocl_program *ocl_program_for(pb_cl *cl, char *source);
void ocl_free_programs(pb_cl *cl);

#endif
