/* Defines the tier named TIER_NAME over the lanes header that came before. */
#ifndef ALGOS_SORT_VECTOR_TABLE_INL_H
#define ALGOS_SORT_VECTOR_TABLE_INL_H

#include "algos/sort/vector/blocks-inl.h"
#include "algos/sort/vector/direct-inl.h"
#include "algos/sort/vector/lanewise-inl.h"
#include "algos/sort/vector/loops-inl.h"
#include "algos/sort/vector/partition-inl.h"
#include "algos/sort/vector/short_runs-inl.h"
#include "algos/sort/vector/tally-inl.h"
#if KEY_BITS == 32
#include "algos/sort/vector/short-inl.h"
#endif

const sort_tier TIER_NAME = {
    .needs = TIER_NEEDS,
    .lanes = LANES,
    .encode = encode,
    .decode = decode,
    .range = range,
    .all_equal = all_equal,
    .ordered_prefix = ordered_prefix,
    .partition = partition,
    .sort_short_runs = sort_short_runs,
    .direct_max = DIRECT_MAX,
    .direct = direct,
    .tally = tally_keys,
    .fill = fill,
    .lanewise_max = LANEWISE_MAX,
    .sort_lanewise = sort_lanewise,
    .bitonic = {{BLOCK_KEYS, KEY_STEPS, sort_keys, merge_keys, exchange_keys},
                {BLOCK_KEYS, PAIR_STEPS, sort_pairs, merge_pairs, exchange_pairs}},
#if KEY_BITS == 32
    .network_best = NETWORK_BEST,
    .network_max = NETWORK_MAX,
    .network = network,
    .merged_networks = merged_networks,
    .next_tie = next_tie,
#else
    .partition_stably = partition_stably,
    .tag = tag,
    .narrow = narrow,
    .widen = widen,
#endif
};

#endif
