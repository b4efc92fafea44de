/* The strategies that the segmented-sort study compares, and that a map picks from. */
#ifndef CLI_FAMILIES_SEGSORT_STRATEGY_H
#define CLI_FAMILIES_SEGSORT_STRATEGY_H

#include <stddef.h>

typedef enum {
    SEG_FIX,
    SEG_MERGE,
    SEG_RADIX,
    SEG_BINNED,
    SEG_LOOP,
    SEG_STRATEGY_COUNT
} seg_strategy;

/* By seg_strategy, then NULL. */
static const char *const strategy_names[] = {"seg-fix",    "seg-merge", "seg-radix",
                                             "seg-binned", "seg-loop",  NULL};

#endif
