#include "algos/runtime/tuning/setting.h"

#define FAMILIES "crs"

#define STRIPES "--algo crs-gf --code 4+2,17+3 --shard-size 4K --stripes 1,512"
#define SHORT_SHARDS "--algo crs-gf --code 4+2,17+3 --shard-size 512 --stripes 4K"
#define REPAIRS "--algo crs-gf --op decode,update --lost 0 --shard-size 64K --stripes 1,64"
#define ONE_STRIPE "--algo crs-gf --sizes 8M,32M,64M"
#define WIDE_CODES "--algo crs-gf --code 20+12 --shard-size 64K,1M"
#define PACKETS "--algo crs-xor --packet 64,1K --sizes 256K,32M"
#define SHARED_STRIPES "--algo crs-gf --sizes 32K,128K,512K,2M"

enum { FARTHEST = 64 * KIB };

/* One cache line of each of a block's eight packets is the shortest distance that they have. */
static size_t packet_prefetch_reach(const cache_sizes *caches) {
    return round_up(l1_prefetch_reach(caches), 8 * CACHE_LINE);
}

/* Most of the coder's traffic is reading, so it gains less by streaming than a copy does, and waits
 * until the job cannot stay in cache. */
static size_t the_last_cache(const cache_sizes *caches) {
    return caches->last_bytes;
}

/* Little enough to stay in L2 between passes, and enough to keep the prefetchers running. */
static size_t half_of_l2(const cache_sizes *caches) {
    return min_size(caches->l2_bytes / 2, 256 * KIB);
}

/* The distances come before the ways. While the coder still holds its trials, a better distance
 * shows by itself, whereas a way that is fixed hides the distances of all the others.
 *
 * For stripes in memory, fetching into L1 is best on Zen 3 and Emerald Rapids, into L2 on Zen 4,
 * and runs on Zen 5. */
const setting crs_settings[] = {
    {SETTING(crs.l1_prefetch_bytes, ON_HOST, WHOLE(0, FARTHEST)),
     RULE(l1_prefetch_reach, "1/128 of L1"), JOB(STRIPES),
     MEANING("How far ahead in each shard the byte-wise coder looks when it prefetches into L1")},
    {SETTING(crs.l2_prefetch_bytes, ON_HOST, WHOLE(0, FARTHEST)), .usual = 768, JOB(REPAIRS),
     MEANING("How far ahead in each shard the byte-wise coder looks when it prefetches into L2")},
    {SETTING(crs.run_prefetch_bytes, ON_HOST, WHOLE(0, FARTHEST)), .usual = KIB, JOB(STRIPES),
     MEANING("How much of one shard after another the byte-wise coder fetches when it prefetches "
             "in runs")},
    {SETTING(crs.stream_from_bytes, ON_HOST, WHOLE(0, NEVER)),
     RULE(the_last_cache, "the last cache"), JOB(ONE_STRIPE),
     MEANING("The output of a stripe with more bytes in all is written around the caches, unless "
             "its shards lie a multiple of 4 KiB apart")},
    {SETTING(crs.stores, ON_HOST, WHOLE(PB_STORES_AUTO, PB_STORES_STREAMING)), JOB(STRIPES),
     MEANING("When the byte-wise coder writes around the caches: 0 by the stripe's size, 1 never, "
             "and 2 whenever the output is aligned")},
    {SETTING(crs.prefetch_way, ON_HOST, WHOLE(PREFETCH_BY_TRIALS, PREFETCH_RUNS)), JOB(STRIPES),
     MEANING("How the byte-wise coder prefetches: 1 not at all, 2 only the shards' starts, 3 into "
             "L1, 4 into L2, and 5 in runs. With 0 it now and then times all five, and uses the "
             "fastest")},
    {SETTING(crs.packet_prefetch_bytes, ON_HOST, WHOLE(0, FARTHEST)),
     RULE(packet_prefetch_reach, "1/128 of L1, rounded up to a multiple of 512"), JOB(PACKETS),
     MEANING("How far ahead in each shard the packet coder prefetches")},
    {SETTING(crs.packet_stores, ON_HOST, WHOLE(PB_STORES_AUTO, PB_STORES_STREAMING)), JOB(PACKETS),
     MEANING("When the packet coder writes around the caches: 0 by the stripe's size, 1 never, and "
             "2 whenever the output is aligned")},
    {SETTING(crs.packet_prefetch_way, ON_HOST, WHOLE(PREFETCH_BY_TRIALS, PREFETCH_INTO_L1)),
     JOB(PACKETS),
     MEANING("How the packet coder prefetches: 1 not at all, 2 only the shards' starts, and 3 all "
             "the way. With 0 it now and then times the first and the last, and uses the faster")},
    {SETTING(crs.work_per_thread, ON_THREADS, WHOLE(1, NEVER)), .usual = 256 * KIB,
     JOB(SHARED_STRIPES),
     MEANING("A stripe is shared among only as many threads as each get this many bytes to load or "
             "multiply")},
    {SETTING(crs.start_bytes, ON_HOST, WHOLE(0, FARTHEST)), .usual = 256, JOB(SHORT_SHARDS),
     MEANING("How much of every shard's start the coder asks for at once when a call begins")},
    {SETTING(crs.block_bytes, ON_HOST, WHOLE(1, NEVER)),
     RULE(half_of_l2, "half of L2, up to 256 KiB"), JOB(WIDE_CODES),
     MEANING("A code with too many outputs for one pass finishes this much of its input before it "
             "starts on more, so that later passes find it in cache")},
    {SETTING(crs.trials.rest_doublings, ON_HOST, WHOLE(0, 40)), .usual = 5, JOB(STRIPES),
     MEANING("How many times the rest between the coder's trials doubles")},
    {SETTING(crs.trials.margin_percent, ON_HOST, WHOLE(0, 100)), .usual = 3, JOB(STRIPES),
     MEANING("By how much a way of prefetching must beat the last trial's winner")},
    {SETTING(crs.trials.heat_bytes, ON_HOST, WHOLE(64, 16 * MIB)), .usual = 32 * KIB, JOB(STRIPES),
     MEANING("How much of each shard one way of prefetching codes in a trial, before the next has "
             "its turn")},
    {0},
};
