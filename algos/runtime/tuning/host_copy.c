#include "algos/runtime/tuning/setting.h"

#define FAMILIES "copy"

#define AROUND_THE_CACHES "--algo copy --sizes 1M,4M,16M,64M"
#define SHORT_COPIES "--algo copy --sizes 16K,64K,256K,1M"

const setting copy_settings[] = {
    {SETTING(copy.stream_from_bytes, ON_HOST, WHOLE(0, NEVER)),
     RULE(half_the_last_cache, "half the last cache"), JOB(AROUND_THE_CACHES),
     MEANING("A copy that touches more bytes writes around the caches, which is slower while it "
             "would have stayed in them")},
    {SETTING(copy.prefetch_bytes, ON_HOST, WHOLE(0, 64 * KIB)), .usual = KIB,
     JOB("--algo copy --sizes 16M,64M"),
     MEANING("How far ahead a copy that writes around the caches prefetches what it reads")},
    {SETTING(copy.bytes_per_thread, ON_THREADS, WHOLE(1, NEVER)), .usual = 64 * KIB,
     JOB(SHORT_COPIES), MEANING("A copy uses only as many threads as each get this many bytes")},
    {0},
};
