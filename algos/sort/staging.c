#include "algos/sort/staging.h"

#include <string.h>

/* `width` is a constant, and memcpy() takes any alignment. */
ALWAYS_INLINE void repack(uint8_t *restrict packed, uint8_t *restrict keys,
                          uint8_t *restrict values, size_t width, bool packing, span share) {
    for (size_t i = share.begin; i < share.end; i++) {
        uint8_t *pair = packed + 2 * i * width;
        if (packing) {
            memset(pair, 0, width);
            memcpy(pair, values + i * sizeof(uint32_t), sizeof(uint32_t));
            memcpy(pair + width, keys + i * width, width);
        } else {
            memcpy(values + i * sizeof(uint32_t), pair, sizeof(uint32_t));
            memcpy(keys + i * width, pair + width, width);
        }
    }
}

/* Values apart have 32 bits. So wider ones stay in their pairs, and positions take their place. */
static bool carries_positions(const sort_setup *setup) {
    return setup->given == PB_PAIRS_PACKED && setup->needed == PB_PAIRS_APART &&
           pb_type_bytes(setup->problem.type) == 8;
}

/* The pairs' keys have been copied out, which leaves their words free to gather the values in. */
static void follow_positions(uint8_t *pairs, sort_arrays sorted, size_t count) {
    const size_t word = sizeof(uint64_t);
    for (size_t i = 0; i < count; i++)
        memcpy(pairs + (2 * i + 1) * word, pairs + 2 * word * sorted.values[i], word);
    for (size_t i = 0; i < count; i++) {
        memcpy(pairs + 2 * i * word, pairs + (2 * i + 1) * word, word);
        memcpy(pairs + (2 * i + 1) * word, (const uint8_t *)sorted.keys + i * word, word);
    }
}

void move_pairs(sort_problem problem, sort_arrays to, sort_arrays from, span share) {
    const bool wide = pb_type_bytes(problem.type) == 8;
    if (from.values && !to.values) {
        wide ? repack(to.keys, from.keys, (uint8_t *)from.values, 8, true, share)
             : repack(to.keys, from.keys, (uint8_t *)from.values, 4, true, share);
    } else if (to.values && !from.values) {
        wide ? repack(from.keys, to.keys, (uint8_t *)to.values, 8, false, share)
             : repack(from.keys, to.keys, (uint8_t *)to.values, 4, false, share);
    } else {
        const size_t count = share.end - share.begin;
        const size_t width = to.values ? pb_type_bytes(problem.type) : packed_bytes(problem);
        memcpy((uint8_t *)to.keys + share.begin * width, (uint8_t *)from.keys + share.begin * width,
               count * width);
        if (to.values)
            memcpy((uint8_t *)(to.values + share.begin), (uint8_t *)(from.values + share.begin),
                   count * sizeof(uint32_t));
    }
}

static void move_items(const staging *staging, sort_arrays to, sort_arrays from) {
    if (to.keys == from.keys)
        return;
    const sort_setup *setup = staging->setup;
    const uint32_t parts = threads_for(staging->count, setup->tuning->sort.copy_items_per_thread,
                                       usable_threads(setup->threads));
    FOR_EACH_PART_AMONG(
        setup->threads, parts,
        move_pairs(setup->problem, to, from, span_share(staging->count, CACHE_LINE, part, parts)));
}

pb_status staging_bring_in(staging *staging, void *workspace, size_t workspace_bytes) {
    const sort_setup *setup = staging->setup;
    const size_t count = staging->count;
    const bool copies = count > 0 && !staging_is_usable(setup, staging->given);
    const size_t copy_at = round_up(staging->method_bytes, CACHE_LINE);
    const size_t bytes = copy_at + (copies ? count * packed_bytes(setup->problem) : 0);
    const bool fits = workspace_bytes >= workspace_request(bytes);
    const pb_status status =
        workspace_take(&staging->space, bytes, fits ? workspace : NULL, workspace_bytes);
    if (status != PB_OK || !copies)
        return status;

    uint8_t *copy = staging->space.memory + copy_at;
    uint8_t *after_keys = copy + count * pb_type_bytes(setup->problem.type);
    staging->working =
        (sort_arrays){copy, setup->needed == PB_PAIRS_APART ? (uint32_t *)after_keys : NULL};
    move_items(staging, staging->working, staging->given);
    for (size_t i = 0; staging->working.values && carries_positions(setup) && i < count; i++)
        staging->working.values[i] = (uint32_t)i;
    return PB_OK;
}

void staging_bring_out(const staging *staging) {
    if (carries_positions(staging->setup))
        follow_positions(staging->given.keys, staging->working, staging->count);
    else
        move_items(staging, staging->given, staging->working);
    workspace_release(&staging->space);
}
