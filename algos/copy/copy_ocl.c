#include "algos/copy/copy_ocl.h"

#include "algos/runtime/text.h"

#include <stdlib.h>

/* On a GPU, enough loads in flight to fill the bus without starving small inputs of work-items. On
 * a CPU, a run long enough for its prefetchers. */
enum { GPU_LANES_PER_ITEM = 4, CPU_LANES_PER_ITEM = 1024 };

void copy_ocl_init(copy_ocl *copy, ocl_task *task, size_t bytes, bool stream) {
    const bool cpu = task->device->shape == SHAPE_CPU;
    const size_t lane_bytes = cpu ? CACHE_LINE : 16;
    const size_t lanes_per_item = cpu ? CPU_LANES_PER_ITEM : GPU_LANES_PER_ITEM;
    *copy = (copy_ocl){.task = task, .lanes = divide_up(bytes, lane_bytes)};
    copy->items = divide_up(copy->lanes, lanes_per_item);
    copy->from = ocl_buffer_new(task, round_up(bytes, CACHE_LINE), NULL);
    copy->to = ocl_buffer_new(task, round_up(bytes, CACHE_LINE), NULL);
    char *defines =
        text_new("#define LANE_TYPE uint%zu\n#define LANES_PER_ITEM %zu\n#define STREAMING %d\n",
                 lane_bytes / 4, lanes_per_item, stream && cpu);
    copy->kernel =
        ocl_kernel(task, ocl_build(task, defines, OCL_FILES("kernels/copy/copy.cl")), "copy");
    free(defines);
}

void copy_ocl_run(const copy_ocl *copy) {
    OCL_LAUNCH(copy->task, copy->kernel, copy->items, ARG_BUFFER(copy->from), ARG_BUFFER(copy->to),
               ARG_U64(copy->lanes));
}
