/* Cauchy Reed-Solomon coding on an OpenCL device. Failures are left in the task. */
#ifndef ALGOS_CRS_CODER_OCL_H
#define ALGOS_CRS_CODER_OCL_H

#include "algos/crs/matrix.h"
#include "algos/runtime/ocl_task.h"

/* Shard i starts at base + i * stride. Both are multiples of 64, and the bytes from a target's end
 * to the next such multiple may be overwritten. `length` and `packet` are as for crs_coder_new().
 */
typedef struct {
    uint8_t *base;
    uint32_t count;
    size_t stride, length, packet;
} crs_shards;

typedef struct {
    ocl_task *task;
    crs_shards shards;
    bool is_source[CRS_MAX_SHARDS], is_target[CRS_MAX_SHARDS];
    cl_kernel kernel;
    ocl_buffer buffer;
    size_t lane_bytes, steps, items;
} crs_ocl;

void crs_ocl_init(crs_ocl *coder, ocl_task *task, const crs_transform *transform, crs_shards shards,
                  bool stream);
void crs_ocl_write_sources(const crs_ocl *coder);
void crs_ocl_write_all(const crs_ocl *coder);
void crs_ocl_run(const crs_ocl *coder);
void crs_ocl_read_targets(const crs_ocl *coder);

#endif
