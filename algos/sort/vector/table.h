/* Defines the tier named TIER_NAME over the lanes header that came before. */
#ifndef ALGOS_SORT_VECTOR_TABLE_H
#define ALGOS_SORT_VECTOR_TABLE_H

#include "algos/sort/vector/blocks.h"
#include "algos/sort/vector/loops.h"
#if KEY_BITS == 32
#include "algos/sort/vector/abreast.h"
#include "algos/sort/vector/rows.h"
#include "algos/sort/vector/short.h"
#endif

const sort_tier TIER_NAME = {
    .needs = TIER_NEEDS,
    .encode = encode,
    .decode = decode,
    .survey = survey,
    .is_monotonic = is_monotonic,
    .tag = tag,
    .count_equal = count_equal,
    .fill = fill,
    .bitonic = {{BLOCK_KEYS, KEY_STEPS, sort_keys, merge_keys, exchange_keys},
                {BLOCK_KEYS, PAIR_STEPS, sort_pairs, merge_pairs, exchange_pairs}},
#if KEY_BITS == 32
    .network_best = NETWORK_BEST,
    .network_max = NETWORK_MAX,
    .network = network,
    .double_network = double_network,
    .lanes = LANES,
    .abreast_max = ABREAST_MAX,
    .sort_abreast = sort_abreast,
    .tags_tie = tags_tie,
    .sort_rows = sort_rows,
#endif
};

#endif
