#include "algos/runtime/tuning/setting.h"

#define FAMILIES "segsort"

#define ROWS "--algo seg-binned --counts 256K --segments 128,1K --payload keys,pairs"
#define SHORT_ROWS "--algo seg-radix --counts 64K --segments 1K,4K --lengths random"
#define MERGED "--algo seg-merge --counts 256K --segments 4,256 --lengths random"
#define UNEVEN "--algo seg-binned --counts 128K,1M --segments 16,16K --lengths powerlaw"
#define FEW_SEGMENTS "--algo seg-binned --counts 96K,400K --segments 3,7 --lengths random"

const setting segsort_settings[] = {
    {SETTING(segsort.longest_binned, ON_HOST, WHOLE(0, 65536)), .usual = 4096, JOB(ROWS),
     MEANING("seg-binned sorts segments of up to this length side by side, one in each lane of a "
             "vector, and longer ones one at a time. No instruction set takes more than 4096")},
    {SETTING(segsort.shared_from, ON_THREADS, WHOLE(0, NEVER)), .usual = 65536, JOB(FEW_SEGMENTS),
     MEANING("All threads sort a segment together if it is longer than this, and than a quarter of "
             "one thread's share of all the items")},
    {SETTING(segsort.lightest_batch, ON_THREADS, WHOLE(1, NEVER)), .usual = 8192, JOB(UNEVEN),
     MEANING("The fewest items and segments, together, in a batch that a thread takes")},
    {SETTING(segsort.batches_per_thread, ON_THREADS, WHOLE(1, 4096)), .usual = 32, JOB(UNEVEN),
     MEANING("The segments are handed out in this many batches for each thread. More share the "
             "work more evenly, and cost more to hand out")},
    {SETTING(segsort.radix_from, ON_HOST, WHOLE(2, 256)), .usual = 32, JOB(SHORT_ROWS),
     MEANING("seg-radix gives shorter segments to a sorting network, if it has one that large")},
    {SETTING(segsort.merge_tile, ON_HOST, POWER_OF_TWO(64, MIB)), .usual = 4096, JOB(MERGED),
     MEANING("The items in a tile of seg-merge, which is also what a thread takes at a time")},
    {0},
};
