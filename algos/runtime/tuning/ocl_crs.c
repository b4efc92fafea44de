#include "algos/runtime/tuning/setting.h"

#define FAMILIES "crs"

#define BYTES "--algo crs-gf --code 10+4 --sizes 1M,4M,16M"
#define PACKETS "--algo crs-xor --code 10+4 --sizes 1M,4M,16M"
#define WIDE_BYTES "--algo crs-gf --code 20+10 --sizes 1M,8M"
#define WIDE_PACKETS "--algo crs-xor --code 12+8 --sizes 1M,8M"

const setting ocl_crs_settings[] = {
    {SETTING(ocl.crs.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(BYTES),
     MEANING("The work-items in a group of both coders")},
    {SETTING(ocl.crs.gpu_lane_bytes, ON_GPU_SHAPE, POWER_OF_TWO(4, 128)), .usual = 16, JOB(BYTES),
     MEANING("The most bytes of each shard that a work-item codes, up to 64. More make fewer, "
             "wider loads, and take more registers")},
    {SETTING(ocl.crs.gpu_lane_registers, ON_GPU_SHAPE, WHOLE(8, 1024)), .usual = 96, JOB(PACKETS),
     MEANING("The 32-bit registers that a work-item may fill with sources and sums. A code that "
             "would need more gets narrower lanes")},
    {SETTING(ocl.crs.gpu_packet_rows, ON_GPU_SHAPE, WHOLE(1, 80)), .usual = 10, JOB(WIDE_PACKETS),
     MEANING("The target shards that crs-xor sums in registers at once. For any others, it reads "
             "the sources again")},
    {SETTING(ocl.crs.gpu_byte_rows, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 16, JOB(WIDE_BYTES),
     MEANING("The target shards that crs-gf sums in registers at once. For any others, it reads "
             "the sources again")},
    {SETTING(ocl.crs.gpu_columns, ON_GPU_SHAPE, WHOLE(1, 256)), .usual = 32, JOB(WIDE_BYTES),
     MEANING("The source shards that crs-gf holds in registers at once. More share their "
             "arithmetic better")},
    {SETTING(ocl.crs.gpu_baked_coefficients, ON_GPU_SHAPE, WHOLE(0, 4096)), .usual = 512,
     JOB(WIDE_BYTES),
     MEANING("A code with up to this many coefficients has them compiled into straight-line code. "
             "That is faster until it outgrows the instruction cache, and slow to build")},
    {SETTING(ocl.crs.cpu_prefetch_bytes, ON_CPU_SHAPE, WHOLE(0, 16 * KIB)), .usual = 512,
     JOB(BYTES),
     MEANING("How far ahead crs-gf prefetches in each shard. It should cover the memory's latency, "
             "while all the sources' lines stay in the first cache")},
    {SETTING(ocl.crs.cpu_packet_prefetch_bytes, ON_CPU_SHAPE, WHOLE(0, 16 * KIB)), .usual = 128,
     JOB(PACKETS), MEANING("How far ahead crs-xor prefetches in each packet")},
    {SETTING(ocl.crs.cpu_stream_from_bytes, ON_CPU_SHAPE, WHOLE(0, NEVER)),
     RULE(half_the_last_cache, "half the last cache"), JOB(BYTES),
     MEANING("A stripe of more bytes is written around the caches, which is slower while it would "
             "have stayed in them")},
    {SETTING(ocl.crs.cpu_cached_run_bytes, ON_CPU_SHAPE, WHOLE(64, MIB)), .usual = 4 * KIB,
     JOB(BYTES),
     MEANING("The bytes of each shard that a work-item codes, when it writes to the caches. Long "
             "runs suit prefetching, and short ones let a small stripe reach every core")},
    {SETTING(ocl.crs.cpu_streamed_run_bytes, ON_CPU_SHAPE, WHOLE(64, MIB)), .usual = 64 * KIB,
     JOB(BYTES),
     MEANING("The bytes of each shard that a work-item codes, when it writes around the caches")},
    {SETTING(ocl.crs.cpu_wide_lanes, ON_CPU_SHAPE, WHOLE(0, 64)), .usual = 6, JOB(BYTES),
     MEANING("Without 64-byte vectors, a work-item that holds more sources and sums than this "
             "takes half a cache line of each, to save registers")},
    {SETTING(ocl.crs.cpu_packet_rows, ON_CPU_SHAPE, WHOLE(1, 32)), .usual = 4, JOB(WIDE_PACKETS),
     MEANING("The target shards that crs-xor sums at once. For any others, it reads the sources "
             "again")},
    {SETTING(ocl.crs.cpu_byte_rows, ON_CPU_SHAPE, WHOLE(1, 64)), .usual = 8, JOB(WIDE_BYTES),
     MEANING(
         "The target shards that crs-gf sums at once. For any others, it reads the sources again")},
    {SETTING(ocl.crs.cpu_columns, ON_CPU_SHAPE, WHOLE(1, 128)), .usual = 16, JOB(WIDE_BYTES),
     MEANING("The source shards that crs-gf holds at once. More share their arithmetic better, and "
             "need more registers")},
    {SETTING(ocl.crs.cpu_baked_coefficients, ON_CPU_SHAPE, WHOLE(0, 1536)), .usual = 192,
     JOB(WIDE_BYTES),
     MEANING("A code with up to this many coefficients has them compiled into straight-line code. "
             "That is faster until it outgrows the instruction cache, and slow to build")},
    {0},
};
