#include "algos/runtime/tuning/setting.h"

#define FAMILIES "sort"

#define KEYS "--algo radix --counts 256K,1M"
#define PAIRS "--algo radix --counts 128K,512K --payload pairs"
#define WIDE_KEYS "--algo radix --counts 64K,256K --type u64"
#define WIDE_PAIRS "--algo radix --counts 64K,256K --type u64 --payload pairs"
#define BITONIC "--algo bitonic --counts 64K,256K"
#define INSERTION "--algo insertion --counts 64K,256K"
#define QUICK "--algo quick --counts 16K,64K"
#define BUBBLE "--algo bubble --counts 1K --dist uniform,almost-sorted"

const setting ocl_sort_settings[] = {
    {SETTING(ocl.sort.radix.gpu_keys_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 16, JOB(KEYS),
     MEANING(
         "The 32-bit keys that a work-item takes in a radix pass, or half as many again in the "
         "form ptx. More spread a tile's fixed costs, and take more registers and local memory")},
    {SETTING(ocl.sort.radix.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256, JOB(KEYS),
     MEANING("The work-items in a group of the radix sort")},
    {SETTING(ocl.sort.radix.gpu_digit_bits, ON_GPU_SHAPE, DIGIT_WIDTHS), .usual = 8, JOB(KEYS),
     MEANING("The bits of a key that one radix pass sorts by. More bits take fewer passes, and "
             "make each slower")},
    {SETTING(ocl.sort.radix.gpu_pairs_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 16,
     JOB(PAIRS),
     MEANING("The pairs with 32-bit keys that a work-item takes in a radix pass, or half as many "
             "again in the form ptx")},
    {SETTING(ocl.sort.radix.gpu_wide_keys_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 8,
     JOB(WIDE_KEYS),
     MEANING("The 64-bit keys that a work-item takes in a radix pass, or twice as many in the form "
             "ptx")},
    {SETTING(ocl.sort.radix.gpu_wide_pairs_per_item, ON_GPU_SHAPE, WHOLE(1, 128)), .usual = 8,
     JOB(WIDE_PAIRS),
     MEANING("The pairs with 64-bit keys that a work-item takes in a radix pass, or twice as many "
             "in the form ptx")},
    {SETTING(ocl.sort.bitonic.gpu_bytes_per_item, ON_GPU_SHAPE, POWER_OF_TWO(8, 512)), .usual = 64,
     JOB(BITONIC),
     MEANING(
         "The bytes of keys and values that a work-item of the bitonic sort holds in registers, or "
         "twice as many in the form ptx. More need fewer launches and exchanges")},
    {SETTING(ocl.sort.bitonic.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256,
     JOB(BITONIC), MEANING("The work-items in a group of the bitonic sort")},
    {SETTING(ocl.sort.scan.gpu_per_item, ON_GPU_SHAPE, WHOLE(1, 64)), .usual = 7, JOB(QUICK),
     MEANING("The counts that a work-item adds up in a prefix sum, rounded up to an odd number. "
             "Quicksort uses such sums, and so does the radix sort unless it is Onesweep")},
    {SETTING(ocl.sort.classic.gpu_group_size, ON_GPU_SHAPE, GROUP_SIZES), .usual = 256,
     JOB(INSERTION), MEANING("The work-items in a group of the five classic sorts")},
    {SETTING(ocl.sort.classic.gpu_merge_per_item, ON_GPU_SHAPE, POWER_OF_TWO(1, 64)), .usual = 8,
     JOB(INSERTION),
     MEANING("The keys that a work-item of the insertion sort sorts, and then merges at a time. It "
             "takes half as many pairs with 64-bit keys")},
    {SETTING(ocl.sort.radix.cpu_digit_bits, ON_CPU_SHAPE, DIGIT_WIDTHS), .usual = 8, JOB(KEYS),
     MEANING("The bits of a key that one radix pass sorts by. More bits take fewer passes, and "
             "write to more places at once")},
    {SETTING(ocl.sort.radix.cpu_tile, ON_CPU_SHAPE, CPU_TILES(1024)), .usual = 32768, JOB(KEYS),
     MEANING("The keys that a work-item takes in a radix pass. More spread a tile's fixed costs, "
             "and fewer let a small sort reach every core")},
    {SETTING(ocl.sort.bitonic.cpu_tile, ON_CPU_SHAPE, POWER_OF_TWO(128, 16384)), .usual = 2048,
     JOB(BITONIC),
     MEANING("The keys that the bitonic sort works on at a time, which should stay in cache. It "
             "takes half as many pairs with 64-bit keys")},
    {SETTING(ocl.sort.cpu_index_tile, ON_CPU_SHAPE, CPU_TILES(8)), .usual = 2048, JOB(BITONIC),
     MEANING("The steps that a work-item takes in the simple loops of the bitonic and classic "
             "sorts. More hide the cost of starting it, and fewer share the work out better")},
    {SETTING(ocl.sort.classic.cpu_insertion_run, ON_CPU_SHAPE, POWER_OF_TWO(1, 128)), .usual = 16,
     JOB(INSERTION),
     MEANING("The keys that the insertion sort sorts by insertion, before it starts to merge")},
    {SETTING(ocl.sort.classic.cpu_merge_tile, ON_CPU_SHAPE, POWER_OF_TWO(128, 16384)),
     .usual = 2048, JOB(INSERTION),
     MEANING("The keys that a work-item of the insertion sort merges at a time. It takes half as "
             "many pairs with 64-bit keys")},
    {SETTING(ocl.sort.classic.cpu_quick_ranges_per_unit, ON_CPU_SHAPE, WHOLE(1, 64)), .usual = 4,
     JOB(QUICK),
     MEANING("The ranges for each core that quicksort makes before it gives each to one work-item. "
             "More balance the cores better, and take more launches")},
    {SETTING(ocl.sort.scan.cpu_tile, ON_CPU_SHAPE, CPU_TILES(256)), .usual = 32768, JOB(QUICK),
     MEANING(
         "The counts that a work-item adds up in a prefix sum, for quicksort and the radix sort")},
    {SETTING(ocl.sort.classic.quick_cutoff, ON_DEVICES, WHOLE(1, 256)), .usual = 16, JOB(QUICK),
     MEANING("The longest range that quicksort finishes by insertion")},
    {SETTING(ocl.sort.classic.bubble_phases_per_look, ON_DEVICES, WHOLE(1, 4096)), .usual = 256,
     JOB(BUBBLE),
     MEANING("The phases of the bubble sort between looks at whether it is done. Each look waits "
             "for the device")},
    {0},
};
