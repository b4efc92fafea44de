#include "algos/runtime/tuning/setting.h"

#define FAMILIES "copy"

#define COPIES "--algo copy --sizes 1M,4M,16M,32M"

const setting ocl_copy_settings[] = {
    {SETTING(ocl.copy.gpu_vectors_per_item, ON_GPU_SHAPE, WHOLE(1, 32)), .usual = 4, JOB(COPIES),
     MEANING("The vectors of 16 bytes that a work-item copies. More keep more loads in flight, and "
             "take more registers")},
    {SETTING(ocl.copy.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(COPIES),
     MEANING("The work-items in a group of the copy")},
    {SETTING(ocl.copy.cpu_stream_from_bytes, ON_CPU_SHAPE, WHOLE(0, NEVER)),
     RULE(half_the_last_cache, "half the last cache"), JOB(COPIES),
     MEANING("A copy that touches more bytes writes around the caches, which is slower while it "
             "would have stayed in them")},
    {SETTING(ocl.copy.cpu_run_bytes, ON_CPU_SHAPE, WHOLE(64, 4 * MIB)), .usual = 64 * KIB,
     JOB(COPIES),
     MEANING("The bytes that a work-item copies. Long runs suit the prefetchers, and short ones "
             "let a small copy reach every core")},
    {0},
};
