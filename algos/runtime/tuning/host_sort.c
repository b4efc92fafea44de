#include "algos/runtime/tuning/setting.h"

#define SHORT_ARRAYS "--algo radix --counts 3K,12K --type u32,f64"
#define IN_CACHE "--algo radix --counts 32K,200K --payload keys,pairs"
#define BEYOND_CACHE "--algo radix --counts 2M --payload keys,pairs"
#define SKEWED_PAIRS "--algo radix --counts 16K,64K --payload pairs --dist gaussian"
#define FEW_KEYS "--algo radix --counts 768,3K --dist few-unique"
#define REPEATED_KEYS "--algo radix --counts 200K,10M --type i32 --dist few-hashed"
#define NARROW_KEYS "--algo radix --counts 64K --key-bits 6,11"
#define IN_ORDER "--algo radix --counts 256K,8M --dist sorted"
#define SHORT_LSD "--algo radix-lsd --counts 24,200,1K,12K"
#define LONG_LSD "--algo radix-lsd --counts 1M,6M --payload pairs"

#define SHARED "--algo radix --counts 96K,2M"
#define SHARED_REPEATS "--algo radix --counts 40K,160K --dist zipf"
#define SHARED_PAIRS "--algo radix --counts 20K,48K --payload pairs"
#define SHARED_SKEW "--algo radix --counts 400K,2M --payload pairs --dist gaussian"
#define SHARED_STABLY "--algo radix --counts 48K,400K --stable"
#define SHARED_SCANS "--algo radix --counts 2M,8M --dist sorted"
#define SHARED_LSD "--algo radix-lsd --counts 32K,256K,1M"

#define PRICE REAL(0, 1000)

/* A large L2 holds the lines that a scatter has prefetched, which then beats streaming them, and
 * must hold the bins, which take half as much again as their input. A small one comes with a quick
 * L3, into which the bins may spill. */
static size_t streamed_scatter(const cache_sizes *caches) {
    return has_large_l2(caches) ? NEVER : caches->last_bytes;
}

static size_t room_for_bins(const cache_sizes *caches) {
    return has_large_l2(caches) ? caches->l2_bytes / 2 : caches->l2_bytes * 2;
}

static size_t quarter_of_l2(const cache_sizes *caches) {
    return caches->l2_bytes / 4;
}

/* Intel's cores have one port for a 512-bit minimum or maximum, and two for logic. */
static size_t one_on_intel(const cache_sizes *caches) {
    (void)caches;
#if defined(__x86_64__)
    return __builtin_cpu_is("intel") != 0;
#else
    return 0;
#endif
}

const setting sort_settings[] = {
#define FAMILIES "sort,segsort"
    {SETTING(sort.partition_cycles, ON_HOST, PRICE), .usual = 6, JOB(IN_CACHE),
     MEANING("What the default sort expects to pay for partitioning one vector. It takes the step "
             "with the lowest price, so only the ratios of its prices matter")},
    {SETTING(sort.bin_cycles, ON_HOST, PRICE), .usual = 4.25, JOB(IN_CACHE),
     MEANING("The default sort's price for putting one of evenly spread items into its bin")},
    {SETTING(sort.radix_cycles, ON_HOST, PRICE), .usual = 11, JOB(BEYOND_CACHE),
     MEANING("The default sort's price for one item in a radix pass")},
    {SETTING(sort.line_cycles, ON_HOST, PRICE), .usual = 10, JOB(BEYOND_CACHE),
     MEANING("The default sort's price for a cache line from beyond L2")},
    {SETTING(sort.bin_bytes, ON_HOST, WHOLE(KIB, NEVER)),
     RULE(room_for_bins, "half of an L2 of 1 MiB or more, or twice a smaller one"),
     JOB(BEYOND_CACHE),
     MEANING("The most input that the default sort spreads over bins in one pass. It cuts larger "
             "input into pieces first")},
    /* A partition needs SORT_MAX_NETWORK items. */
    {SETTING(sort.sample_from, ON_HOST, WHOLE(256, MIB)), .usual = 4096, JOB(SHORT_ARRAYS),
     MEANING("The default sort samples a piece with more items, to choose its cheapest step. "
             "Shorter ones get a quicksort")},
    {SETTING(sort.easy_bins, ON_HOST, WHOLE(1, 65536)), .usual = 1024, JOB(IN_CACHE),
     MEANING("Where the default sort would need more bins than this, it makes them twice as "
             "large. More bins miss the cache, and larger ones take longer to sort")},
    {SETTING(sort.count_cycles, ON_HOST, PRICE), .usual = 3.5, JOB(NARROW_KEYS),
     MEANING("The default sort's price for one key in a counting sort")},
    {SETTING(sort.compare_cycles, ON_HOST, PRICE), .usual = 1.25, JOB(REPEATED_KEYS),
     MEANING("The default sort's price for comparing one vector with a frequent key")},
    {SETTING(sort.tally_from, ON_HOST, WHOLE(0, NEVER)), .usual = 1024, JOB(FEW_KEYS),
     MEANING("Input that is too short to sample gets a sample all the same if it has this many "
             "keys and they seem to repeat")},
    {SETTING(sort.counted_bin_cycles, ON_HOST, PRICE), .usual = 8.5, JOB(SKEWED_PAIRS),
     MEANING("The default sort's price for counting one of unevenly spread pairs and putting it "
             "into its bin")},
    {SETTING(sort.counted_bin_items, ON_HOST, WHOLE(1, 4096)), .usual = 16, JOB(SKEWED_PAIRS),
     MEANING("The average bin's items, for unevenly spread pairs and for a stable sort. Fewer fill "
             "the sorting networks better, but need more counters")},
    {SETTING(sort.max_by_xor, ON_HOST, WHOLE(0, 1)), RULE(one_on_intel, "1 on Intel's CPUs"),
     JOB(SHORT_ARRAYS),
     MEANING("With 1, AVX-512 code finds the larger of two keys from the smaller one by XOR")},
    {SETTING(sort.scan_prefetch_bytes, ON_HOST, WHOLE(0, 64 * KIB)), .usual = 2 * KIB,
     JOB(IN_ORDER),
     MEANING(
         "How far ahead the default sort prefetches while it checks whether keys are in order")},
    {SETTING(sort.decode_within_bytes, ON_HOST, WHOLE(0, NEVER)),
     RULE(quarter_of_l2, "a quarter of L2"), JOB(REPEATED_KEYS),
     MEANING("Signed keys and floats get their own bits back in pieces of up to this size, while "
             "those are still in cache")},
    {SETTING(sort.scan_prefetch_from_bytes, ON_HOST, WHOLE(0, NEVER)), .usual = 512 * KIB,
     JOB(IN_ORDER),
     MEANING("A check of whether more bytes than this are in order prefetches them, which slows "
             "down input that is in cache")},
    {SETTING(sort.partition_prefetch_bytes, ON_HOST, WHOLE(0, 64 * KIB)), .usual = 2 * KIB,
     JOB(REPEATED_KEYS), MEANING("How far ahead the default sort prefetches while it partitions")},
    {SETTING(sort.lsd_from, ON_HOST, WHOLE(2, 1024)), .usual = 32, JOB(SHORT_LSD),
     MEANING("With fewer items, radix-lsd sorts by insertion")},
    {SETTING(sort.lsd_wide_digits_from, ON_HOST, WHOLE(0, NEVER)), .usual = 4096, JOB(SHORT_LSD),
     MEANING("From this many items, radix-lsd takes 11 bits in a pass instead of 8")},
    {SETTING(sort.stream_from_bytes, ON_HOST, WHOLE(0, NEVER)),
     RULE(streamed_scatter, "the last cache, or never if L2 has 1 MiB or more"), JOB(LONG_LSD),
     MEANING("A radix pass over more bytes writes around the caches")},

    /* A member of a team needs SHORTEST_SHARE items. */
    {SETTING(sort.items_per_thread, ON_THREADS, WHOLE(512, NEVER)), .usual = 8192, JOB(SHARED),
     MEANING("A pass uses only as many threads as each get this many items. Below 8192, it may "
             "use fewer, to stay within the sort's limit on memory")},
    {SETTING(sort.team_from_vectors, ON_THREADS, REAL(0, NEVER)), .usual = 6144, JOB(SHARED_PAIRS),
     MEANING("The default sort also starts its threads for items that fill this many vectors, if "
             "their keys seldom repeat")},
    {SETTING(sort.team_from, ON_THREADS, WHOLE(0, NEVER)), .usual = 65536, JOB(SHARED_REPEATS),
     MEANING("The default sort starts its threads for this many items, unless they need little "
             "more than a scan")},
    {SETTING(sort.team_scan_from_bytes, ON_THREADS, WHOLE(0, NEVER)),
     RULE(half_the_last_cache, "half the last cache"), JOB(SHARED_SCANS),
     MEANING("From this size, the default sort starts its threads even for input that is in order "
             "or has few distinct keys")},
    {SETTING(sort.uneven_bucket_factor, ON_THREADS, WHOLE(1, 64)), .usual = 4, JOB(SHARED_SKEW),
     MEANING("Threads cut unevenly spread pairs into this many times as many buckets, to share "
             "them out more evenly")},
    {SETTING(sort.copy_items_per_thread, ON_THREADS, WHOLE(1, NEVER)), .usual = 32768,
     JOB(SHARED_STABLY),
     MEANING("Packing keys with their values uses only as many threads as each get this many "
             "pairs")},
#undef FAMILIES
#define FAMILIES "sort"
    /* The default gives each thread two cache lines of every bucket. */
    {SETTING(sort.lsd_bytes_per_thread, ON_THREADS, WHOLE(0, NEVER)), .usual = 256 * KIB,
     JOB(SHARED_LSD), MEANING("radix-lsd uses only as many threads as each get this many bytes")},
    {SETTING(sort.bitonic_chunks_per_thread, ON_THREADS, WHOLE(1, 256)), .usual = 4,
     JOB("--algo bitonic --counts 48K,600K"),
     MEANING("The bitonic sort cuts its input into this many chunks for each thread. More share "
             "the work more evenly, and need more barriers")},
    {SETTING(sort.phase_items_per_thread, ON_THREADS, WHOLE(64, NEVER)), .usual = 2048,
     JOB("--algo insertion --counts 2K,16K"),
     MEANING("The parallel bubble and insertion sorts use only as many threads as each get this "
             "many items")},
    {SETTING(sort.rank_items_per_thread, ON_THREADS, WHOLE(1, NEVER)), .usual = 64,
     JOB("--algo selection --counts 96,512"),
     MEANING("The parallel selection sort starts its threads for twice this many items")},
    {SETTING(sort.quick_pieces_per_thread, ON_THREADS, WHOLE(1, 256)), .usual = 8,
     JOB("--algo quick --counts 48K,200K"),
     MEANING("The textbook quicksort partitions on all threads until it has about this many pieces "
             "for each")},
    {0},
};
