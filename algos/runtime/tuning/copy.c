#include "algos/runtime/tuning/setting.h"

#define FAMILIES "copy"

/* Other cores share the last cache, so a job counts on half. */
static size_t half_the_last_cache(const cache_sizes *caches) {
    return caches->last_bytes / 2;
}

const setting copy_settings[] = {
    {SETTING(copy.stream_from_bytes, ON_HOST, WHOLE(0, NEVER)),
     RULE(half_the_last_cache, "half the last cache"), JOB("--algo copy --sizes 1M,4M,16M,64M"),
     MEANING("A copy that touches more bytes writes around the caches, which is slower while it "
             "would have stayed in them")},
    {0},
};
