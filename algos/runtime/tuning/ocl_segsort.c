#include "algos/runtime/tuning/setting.h"

#define FAMILIES "segsort"

#define SHORT "--algo seg-auto --counts 512K --segments 512,4K,32K"
#define UNEVEN "--algo seg-auto --counts 256K --segments 256,16K --lengths powerlaw"
#define MIDDLE "--algo seg-auto --counts 384K --segments 48,96,192"
#define LONG "--algo seg-auto --counts 256K --segments 1,8"
#define PAIRS "--algo seg-auto --counts 256K --segments 8,48,128,512 --payload pairs"
#define WIDE_KEYS "--algo seg-auto --counts 128K --segments 4,512 --type u64"
#define WIDE_PAIRS "--algo seg-auto --counts 64K,128K --segments 1 --type u64 --payload pairs"
#define FEW "--algo seg-auto --counts 1K,32K --segments 4,64"
#define SCARCE "--algo seg-auto --counts 16K,1M --segments 2,6"
#define LOOP "--algo seg-loop --counts 32K --segments 32,128"
#define MERGE "--algo seg-merge --counts 256K --segments 8,512"

const setting ocl_segsort_settings[] = {
    {SETTING(ocl.segsort.bins.gpu_tile_bytes, ON_GPU_SHAPE, POWER_OF_TWO(KIB, 128 * KIB)),
     .usual = 16 * KIB, JOB(SHORT),
     MEANING("The bytes of short segments that a group sorts side by side with networks, or twice "
             "as many in the form ptx. No longer segment goes through a network")},
    {SETTING(ocl.segsort.bins.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(SHORT),
     MEANING("The work-items in a group that sorts short segments with networks. Fewer hold more "
             "of the group's tile each, so they exchange less and need more registers")},
    {SETTING(ocl.segsort.bins.gpu_longest, ON_GPU_SHAPE, POWER_OF_TWO(32, 65536)), .usual = 8192,
     JOB(MIDDLE),
     MEANING("The longest segment of keys that goes through a network, if the tile holds it. "
             "Longer ones are radix-sorted")},
    {SETTING(ocl.segsort.bins.gpu_longest_pairs, ON_GPU_SHAPE, POWER_OF_TWO(32, 65536)),
     .usual = 1024, JOB(PAIRS),
     MEANING("The longest segment of pairs that goes through a network, if the tile holds it. A "
             "network moves each value at every stage, and a radix sort only once in a pass")},
    {SETTING(ocl.segsort.group_radix.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256,
     JOB(PAIRS), MEANING("The work-items in a group that radix-sorts one segment by itself")},
    {SETTING(ocl.segsort.group_radix.gpu_tile_bytes, ON_GPU_SHAPE, WHOLE(KIB, 128 * KIB)),
     .usual = 16 * KIB, JOB(PAIRS),
     MEANING("The bytes of keys that one group radix-sorts in its local memory. The form ptx takes "
             "half as many again, or twice as many of 64-bit keys. Longer segments pass through "
             "global memory")},
    {SETTING(ocl.segsort.radix.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(LONG),
     MEANING("The work-items in a group of the radix sort that long segments share")},
    {SETTING(ocl.segsort.radix.gpu_keys_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 16,
     JOB(LONG),
     MEANING("The 32-bit keys of long segments that a work-item takes in a radix pass, or half as "
             "many again in the form ptx")},
    {SETTING(ocl.segsort.group_radix.gpu_digit_bits, ON_GPU_SHAPE, DIGIT_WIDTHS), .usual = 8,
     JOB(PAIRS),
     MEANING("The bits of a key that one pass sorts by, when a group radix-sorts one segment. More "
             "bits take fewer passes, and make each slower")},
    {SETTING(ocl.segsort.radix.gpu_digit_bits, ON_GPU_SHAPE, DIGIT_WIDTHS), .usual = 8, JOB(LONG),
     MEANING("The bits of a key that one radix pass over long segments sorts by")},
    {SETTING(ocl.segsort.bins.gpu_shortest, ON_GPU_SHAPE, POWER_OF_TWO(1, 128)), .usual = 8,
     JOB(UNEVEN),
     MEANING(
         "The length of the shortest bin, which takes all shorter segments too. A lower one wastes "
         "less of a tile on padding, and needs more local memory for the segments' bounds")},
    {SETTING(ocl.segsort.gpu_few_keys, ON_GPU_SHAPE, WHOLE(0, MIB)), .usual = 16384, JOB(FEW),
     MEANING("With at most this many keys, in few segments, seg-auto gives each segment one group, "
             "and saves the launches and the wait of the binned sort")},
    {SETTING(ocl.segsort.gpu_few_segments, ON_GPU_SHAPE, WHOLE(0, MIB)), .usual = 256, JOB(FEW),
     MEANING(
         "The most segments for which seg-auto gives each one a group, if the keys are few too")},
    {SETTING(ocl.segsort.radix.gpu_pairs_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 16,
     JOB(PAIRS),
     MEANING("The pairs with 32-bit keys of long segments that a work-item takes in a radix pass, "
             "or half as many again in the form ptx")},
    {SETTING(ocl.segsort.radix.gpu_wide_keys_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 8,
     JOB(WIDE_KEYS),
     MEANING("The 64-bit keys of long segments that a work-item takes in a radix pass, or twice as "
             "many in the form ptx")},
    {SETTING(ocl.segsort.radix.gpu_wide_pairs_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 8,
     JOB(WIDE_PAIRS),
     MEANING("The pairs with 64-bit keys of long segments that a work-item takes in a radix pass, "
             "or twice as many in the form ptx")},
    {SETTING(ocl.segsort.scan.gpu_per_item, ON_GPU_SHAPE, WHOLE(1, 64)), .usual = 7, JOB(LONG),
     MEANING("The counts that a work-item adds up between radix passes over long segments, rounded "
             "up to an odd number. Onesweep has no such step")},
    {SETTING(ocl.segsort.merge.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(MERGE),
     MEANING("The work-items in a group of seg-merge")},
    {SETTING(ocl.segsort.merge.gpu_per_item, ON_GPU_SHAPE, POWER_OF_TWO(1, 64)), .usual = 8,
     JOB(MERGE),
     MEANING("The 32-bit keys that a work-item of seg-merge sorts and merges at a time. It takes "
             "half as many 64-bit keys")},
    {SETTING(ocl.segsort.cpu_radix_from, ON_CPU_SHAPE, WHOLE(0, NEVER)), .usual = 256, JOB(SHORT),
     MEANING("The mean length from which seg-auto radix-sorts each segment on one core, if there "
             "are enough segments")},
    {SETTING(ocl.segsort.group_radix.cpu_digit_bits, ON_CPU_SHAPE, DIGIT_WIDTHS), .usual = 8,
     JOB(MIDDLE),
     MEANING("The bits of a key that one pass sorts by, when a core radix-sorts one segment. More "
             "bits take fewer passes, and more counts to clear and add up")},
    {SETTING(ocl.segsort.bins.cpu_tile, ON_CPU_SHAPE, POWER_OF_TWO(128, 16384)), .usual = 2048,
     JOB(SHORT),
     MEANING("The 32-bit keys of short segments that a core sorts side by side with networks, or "
             "half as many 64-bit keys. Longer segments are merged")},
    {SETTING(ocl.segsort.cpu_segments_per_unit, ON_CPU_SHAPE, WHOLE(0, 1024)), .usual = 4,
     JOB(SCARCE),
     MEANING("The segments for each core that seg-auto needs before it sorts each on one core. "
             "With fewer, some cores would be idle")},
    {SETTING(ocl.segsort.cpu_fix_from, ON_CPU_SHAPE, WHOLE(0, NEVER)), .usual = 2049, JOB(SCARCE),
     MEANING("The mean length from which seg-auto takes seg-fix in place of seg-binned, if it does "
             "not sort each segment on one core")},
    {SETTING(ocl.segsort.cpu_loop_from, ON_CPU_SHAPE, WHOLE(0, NEVER)), .usual = 1 << 18,
     JOB(SCARCE),
     MEANING("The mean length from which seg-auto sorts a few segments one after another, each on "
             "all cores")},
    {SETTING(ocl.segsort.radix.cpu_digit_bits, ON_CPU_SHAPE, DIGIT_WIDTHS), .usual = 8, JOB(SCARCE),
     MEANING("The bits of a key that one radix pass of seg-fix and seg-loop sorts by")},
    {SETTING(ocl.segsort.radix.cpu_tile, ON_CPU_SHAPE, CPU_TILES(1024)), .usual = 32768,
     JOB(SCARCE),
     MEANING("The keys that a work-item takes in a radix pass of seg-fix and seg-loop")},
    {SETTING(ocl.segsort.group_radix.cpu_insertion_below, ON_CPU_SHAPE, WHOLE(0, 512)), .usual = 48,
     JOB(UNEVEN),
     MEANING("When each segment is sorted on one core, shorter ones are sorted by insertion, since "
             "they do not repay a radix pass")},
    {SETTING(ocl.segsort.group_radix.cpu_groups, ON_CPU_SHAPE, WHOLE(1, 16384)), .usual = 1024,
     JOB(UNEVEN),
     MEANING("The shares into which the segments are split, when each is sorted on one core. More "
             "balance uneven segments better")},
    {SETTING(ocl.segsort.merge.cpu_tile, ON_CPU_SHAPE, POWER_OF_TWO(128, 16384)), .usual = 2048,
     JOB(MERGE),
     MEANING("The 32-bit keys that a core sorts or merges at a time in seg-merge, and in the long "
             "segments of seg-binned. It takes half as many 64-bit keys")},
    {SETTING(ocl.segsort.cpu_index_tile, ON_CPU_SHAPE, CPU_TILES(8)), .usual = 2048, JOB(SHORT),
     MEANING("The segments or keys that a work-item takes in the simple loops of seg-binned and "
             "seg-fix. More hide the cost of starting it, and fewer share the work out better")},
    {SETTING(ocl.segsort.scan.cpu_tile, ON_CPU_SHAPE, CPU_TILES(256)), .usual = 32768, JOB(SCARCE),
     MEANING(
         "The counts that a work-item adds up between the radix passes of seg-fix and seg-loop")},
    {SETTING(ocl.segsort.loop_sorts_per_wait, ON_DEVICES, WHOLE(1, 1024)), .usual = 64, JOB(LOOP),
     MEANING("The sorts that seg-loop launches before it waits for the device. Waiting keeps the "
             "driver's queue short")},
    {0},
};
