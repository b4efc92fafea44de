/* Compiles OpenCL programs, and keeps each for as long as its queue. */
#include "algos/device/queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void append_build_log(pb_cl *cl, cl_program program) {
    size_t bytes = 0;
    clGetProgramBuildInfo(program, cl->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
    char *log = calloc(bytes + 1, 1);
    if (log)
        clGetProgramBuildInfo(program, cl->device, CL_PROGRAM_BUILD_LOG, bytes, log, NULL);
    const size_t used = strlen(cl->message);
    snprintf(cl->message + used, sizeof cl->message - used, "; build log: %s",
             log && *log ? log : "empty");
    free(log);
}

/* Sub-groups came with OpenCL C 2.0, which a device of OpenCL 3.0 need not offer. */
static const char *build_flags(const pb_cl *cl) {
    if (cl->warps != PB_WARPS_SUBGROUPS)
        return "-cl-std=CL1.2 -w";
    char version[256] = "";
    clGetDeviceInfo(cl->device, CL_DEVICE_VERSION, sizeof version, version, NULL);
    return strstr(version, "OpenCL 3.") ? "-cl-std=CL3.0 -w" : "-cl-std=CL2.0 -w";
}

static int64_t now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void compile(pb_cl *cl, ocl_program *built) {
    const int64_t start = now_ns();
    cl_int code = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithSource(cl->context, 1, &(const char *){built->source}, NULL, &code);
    built->status = pb_cl_check(cl, code, "loading kernels");
    if (built->status == PB_OK) {
        code = clBuildProgram(program, 1, &cl->device, build_flags(cl), NULL, NULL);
        built->status = pb_cl_check(cl, code, "building kernels");
    }
    if (built->status == PB_OK) {
        built->program = program;
    } else if (program) {
        append_build_log(cl, program);
        clReleaseProgram(program);
    }
    memcpy(built->message, cl->message, sizeof built->message);
    built->build_ns = (double)(now_ns() - start);
}

const ocl_program *ocl_program_for(pb_cl *cl, char *source) {
    ocl_program *built = cl->programs;
    while (built && strcmp(built->source, source) != 0)
        built = built->next;
    if (built || !(built = malloc(sizeof *built))) {
        free(source);
        return built;
    }
    *built = (ocl_program){.next = cl->programs, .source = source};
    compile(cl, built);
    return cl->programs = built;
}

void ocl_free_programs(pb_cl *cl) {
    while (cl->programs) {
        ocl_program *program = cl->programs;
        cl->programs = program->next;
        if (program->program)
            clReleaseProgram(program->program);
        free(program->source);
        free(program);
    }
}
