/* The hybrid sort's cost rule. A partition always works. Every other step is priced in cycles for
 * each item, against the partitions that it would replace, and the largest saving wins. */
#ifndef ALGOS_SORT_ITEMS_COST_INL_H
#define ALGOS_SORT_ITEMS_COST_INL_H

#include "algos/sort/items/counted_bins-inl.h"
#include "algos/sort/items/narrow-inl.h"
#include "algos/sort/items/radix_pass-inl.h"
#include "algos/sort/items/sample-inl.h"

typedef enum {
    STEP_PARTITION,
    STEP_SPLITTERS,
    STEP_TALLY,
    STEP_COUNT,
    STEP_NARROW,
    STEP_BINS,
    STEP_COUNTED_BINS,
    STEP_RADIX,
    STEPS
} step;

/* A partition's last level is followed by a scan for equal keys, and its cuts are not exact. */
#define LEVELS_TO_FINISH 1.5F

static float vectors_per_item(const sorter *sorter) {
    return (float)sizeof(item) / (float)(sorter->tier->lanes * sizeof(word));
}

/* Each level halves the parts, and those outside L2 cannot go faster than memory. */
static float partition_cycles(const sorter *sorter, size_t count, float levels) {
    const tuning *tuning = sorter->tuning;
    const float near = tuning->sort.partition_cycles * vectors_per_item(sorter);
    const float far = tuning->sort.line_cycles * sizeof(item) / CACHE_LINE;
    const float far_levels = (float)bit_length(count * sizeof(item) / tuning->caches.l2_bytes);
    return near * levels +
           (far > near ? far - near : 0) * (far_levels < levels ? far_levels : levels);
}

static float tally_saving(const sorter *sorter, const piece *piece, repeats found) {
    if (found.share < 0.5F) /* which bounds how deeply tallies nest */
        return -INFINITY;
    /* A rare key sends its whole batch round again, and has to be moved twice. */
    const bool rare = found.share < 0.97F;
    const float compares = (float)found.distinct * (rare ? 2.0F : 1.0F) * vectors_per_item(sorter);
    return partition_cycles(sorter, piece->count, found.share * (found.bits + LEVELS_TO_FINISH)) -
           partition_cycles(sorter, piece->count, rare ? 2.5F : 1.5F) -
           compares * sorter->tuning->sort.compare_cycles;
}

static float count_saving(const sorter *sorter, const piece *piece, repeats found) {
    const word width = piece->high - piece->low;
    const float levels = found.share > 0.5F ? found.bits : rough_log2(width + 1);
    return partition_cycles(sorter, piece->count, levels + LEVELS_TO_FINISH) -
           sorter->tuning->sort.count_cycles * (1 + 8 * (float)width / (float)piece->count);
}

/* Two passes halve every level that remains. The narrow keys then get a rule of their own. */
static float narrow_saving(const sorter *sorter, const piece *piece, repeats found) {
    const float levels = found.share > 0.5F ? found.bits : rough_log2(piece->count) - 4;
    return partition_cycles(sorter, piece->count, levels) / 2 -
           partition_cycles(sorter, piece->count, 1.5F);
}

/* The last levels that bins replace would have sorted tags, at the price of 32-bit keys. */
static float cycles_replaced_by_bins(const sorter *sorter, size_t count, size_t bins) {
    const float wide_levels = rough_log2(count) - rough_log2(sorter->tuning->sort.sample_from);
    const float tag_levels = (rough_log2(bins) - wide_levels) * sizeof(uint32_t) / sizeof(item);
    return partition_cycles(sorter, count, wide_levels + tag_levels - 1);
}

static float bin_saving(const sorter *sorter, const piece *piece) {
    const size_t bins = lay_out_bins(sorter, piece->count).count;
    return bins == 0 ? -INFINITY
                     : cycles_replaced_by_bins(sorter, piece->count, bins) -
                           sorter->tuning->sort.bin_cycles;
}

static float counted_bin_saving(const sorter *sorter, const piece *piece, const sample *taken) {
    const size_t leaves = divide_up(piece->count, sorter->narrow->network_best);
    const float most = cycles_replaced_by_bins(sorter, piece->count, leaves) -
                       sorter->tuning->sort.counted_bin_cycles;
    if (most <= 0 || piece->count * sizeof(item) > sorter->buffer_bytes)
        return -INFINITY;
    const crowding crowded = estimate_crowding(piece, taken, counted_bins_for(sorter, piece->count),
                                               sorter->narrow->network_max);
    return most - partition_cycles(sorter, piece->count, crowded.levels);
}

/* Equal bins would overflow, as they do even with floats that span powers of two. */
static bool is_uneven(const sorter *sorter, const piece *piece) {
    return !piece->even || piece->clumped ||
           fabs(share_below(sorter, piece, middle_of_bounds(piece)) - 0.5) > 0.03;
}

/* Enough buckets that each fits the bins with room to spare, and that a team can share them. */
static size_t radix_buckets(const sorter *sorter, team team, const piece *piece) {
    const size_t fitting = piece->count * sizeof(item) / (sorter->tuning->sort.bin_bytes / 4);
    const size_t finer =
        team.size > 1 && is_uneven(sorter, piece) ? sorter->tuning->sort.uneven_bucket_factor : 1;
    return min_size(max_size(fitting, 16 * (size_t)team.size) * finer, MAX_PASS_BUCKETS);
}

static float radix_saving(const sorter *sorter, team team, const piece *piece,
                          const sample *taken) {
    const size_t count = piece->count;
    const size_t buckets = radix_buckets(sorter, team, piece);
    float levels = rough_log2(buckets);
    if (is_uneven(sorter, piece)) {
        const crowding crowded =
            estimate_crowding(piece, taken, buckets, divide_up(count, buckets));
        if (crowded.fullest > largest_bucket(team, count))
            return -INFINITY;
        levels -= crowded.levels;
    }
    return partition_cycles(sorter, count, levels) - sorter->tuning->sort.radix_cycles -
           partition_cycles(sorter, count, 1);
}

static step cheapest_step(const sorter *sorter, team team, const piece *piece, const sample *taken,
                          repeats found) {
    const tuning *tuning = sorter->tuning;
    const size_t count = piece->count;
    float savings[STEPS] = {0};
    for (step step = STEP_SPLITTERS; step < STEPS; step++)
        savings[step] = -INFINITY;
    if (team.size > 1) {
        /* A team's every partition swaps items afterwards. Splitters copy them there and back. */
        savings[STEP_PARTITION] = -partition_cycles(sorter, count, found.bits * 0.75F);
        savings[STEP_SPLITTERS] = -partition_cycles(sorter, count, 2);
    }
    if (!PAIRS && found.distinct <= SORT_MAX_TALLIED)
        savings[STEP_TALLY] = tally_saving(sorter, piece, found);
    if (!PAIRS && piece->high - piece->low < SORT_BUCKETS)
        savings[STEP_COUNT] = count_saving(sorter, piece, found);
    if (team.size == 1 && can_narrow(piece)) {
        savings[STEP_NARROW] = narrow_saving(sorter, piece, found);
    } else if (team.size == 1 && count * sizeof(item) <= tuning->sort.bin_bytes) {
        if (!is_uneven(sorter, piece))
            savings[STEP_BINS] = bin_saving(sorter, piece);
        else if (PAIRS) /* keys without values partition too quickly for counting to gain */
            savings[STEP_COUNTED_BINS] = counted_bin_saving(sorter, piece, taken);
    } else if (piece->spare && (PAIRS || !is_uneven(sorter, piece))) {
        savings[STEP_RADIX] = radix_saving(sorter, team, piece, taken);
    }
    step best = STEP_PARTITION;
    for (step step = STEP_SPLITTERS; step < STEPS; step++)
        best = savings[step] > savings[best] ? step : best;
    return best;
}

#endif
