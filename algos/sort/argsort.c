/* The stable order of keys, found by sorting a copy of them with their positions for values. */
#include "algos/runtime/options.h"
#include "algos/runtime/workspace.h"
#include "algos/sort/run.h"
#include "algos/sort/setup.h"

#include <string.h>

/* `width` is a constant, and memcpy() takes any alignment. */
ALWAYS_INLINE void pack_with_positions(uint8_t *restrict pairs, const uint8_t *restrict keys,
                                       size_t width, span share) {
    for (size_t i = share.begin; i < share.end; i++) {
        const uint64_t wide = i;
        const uint32_t narrow = (uint32_t)i;
        memcpy(pairs + 2 * i * width, width == 8 ? (const void *)&wide : &narrow, width);
        memcpy(pairs + (2 * i + 1) * width, keys + i * width, width);
    }
}

ALWAYS_INLINE void take_positions(uint8_t *restrict positions, const uint8_t *restrict pairs,
                                  size_t width, span share) {
    for (size_t i = share.begin; i < share.end; i++)
        memcpy(positions + i * sizeof(uint32_t), pairs + 2 * i * width, sizeof(uint32_t));
}

static void count_up(uint8_t *positions, span share) {
    for (uint32_t i = (uint32_t)share.begin; i < share.end; i++)
        memcpy(positions + (size_t)i * sizeof i, &i, sizeof i);
}

static uint32_t copying_threads(const sorter *sorter) {
    return threads_for(sorter->problem.count, sorter->tuning->sort.copy_items_per_thread,
                       usable_threads(sorter->threads));
}

static void sort_positions(const sorter *sorter, const uint8_t *keys, uint8_t *pairs,
                           uint8_t *positions) {
    const size_t count = sorter->problem.count;
    const bool is_wide = pb_type_bytes(sorter->problem.type) == 8;
    const uint32_t parts = copying_threads(sorter);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        is_wide ? pack_with_positions(pairs, keys, 8, share)
                : pack_with_positions(pairs, keys, 4, share);
    });
    sorter_run(sorter, pairs, NULL, count);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = span_share(count, CACHE_LINE, part, parts);
        is_wide ? take_positions(positions, pairs, 8, share)
                : take_positions(positions, pairs, 4, share);
    });
}

pb_status pb_argsort(pb_type type, const void *keys, uint32_t *positions, size_t count,
                     const pb_options *options) {
    pb_options own;
    if (!options_resolve(options, &own))
        return PB_ERROR_OPTIONS;
    own.sort = PB_SORT_RADIX;
    own.order |= PB_STABLE;
    sort_setup setup;
    pb_status status = sort_setup_init(&setup, type, PB_PAIRS_PACKED, count, &own);
    if (status != PB_OK || count == 0)
        return status;
    if (!keys || !positions)
        return PB_ERROR_NULL;
    const size_t pair_bytes = count * packed_bytes(setup.problem);
    setup.allowance = sort_allowance(pair_bytes, pair_bytes);
    sorter sorter = sorter_for(&setup);
    if (sorter_can_leave(&sorter, keys, count)) {
        const uint32_t parts = copying_threads(&sorter);
        FOR_EACH_SHARE(&sorter, parts,
                       count_up((uint8_t *)positions, span_share(count, CACHE_LINE, part, parts)));
        return PB_OK;
    }
    workspace space;
    status = workspace_take(&space, sorter.memory.bytes + pair_bytes, NULL, 0);
    if (status != PB_OK)
        return status;
    sorter_place(&sorter, space.memory);
    sort_positions(&sorter, keys, space.memory + sorter.memory.bytes, (uint8_t *)positions);
    workspace_release(&space);
    return PB_OK;
}
