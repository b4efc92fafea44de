/* The stable radix sort: counting passes from the least significant digit up.
 *
 * One thread counts every digit in a single pass. Several count again before each scatter, because
 * their shares change. A digit that all keys share is skipped. */
#ifndef ALGOS_SORT_ITEMS_LSD_INL_H
#define ALGOS_SORT_ITEMS_LSD_INL_H

#include "algos/sort/items/short-inl.h"
#include "algos/sort/items/stage-inl.h"
#include "algos/sort/items/textbook-inl.h"

enum {
    NARROW_DIGIT = 8,
    WIDE_DIGIT = 11,
    PAGE_LINES = 64,
};

typedef struct {
    const item *from;
    item *to;
    size_t count;
    uint32_t shift, mask;
} lsd_pass;

ALWAYS_INLINE size_t lsd_digit(lsd_pass pass, item next) {
    return (key_of(next) >> pass.shift) & pass.mask;
}

static void count_one_digit(lsd_pass pass, span share, uint32_t *restrict counts) {
    memset(counts, 0, (pass.mask + 1) * sizeof *counts);
#pragma GCC unroll 4
    for (size_t i = share.begin; i < share.end; i++)
        counts[lsd_digit(pass, pass.from[i])]++;
}

ALWAYS_INLINE void count_all_digits(const item *items, size_t count, uint32_t bits,
                                    uint32_t *restrict counts) {
    const size_t digits = (KEY_BITS + bits - 1) / bits;
    memset(counts, 0, (digits << bits) * sizeof *counts);
    for (size_t i = 0; i < count; i++) {
        const word key = key_of(items[i]);
        UNROLL
        for (size_t digit = 0; digit < digits; digit++)
            counts[(digit << bits) + (key >> (digit * bits) & ((1U << bits) - 1))]++;
    }
}

static void scatter_directly(lsd_pass pass, span share, uint32_t *restrict cursors) {
#pragma GCC unroll 4
    for (size_t i = share.begin; i < share.end; i++) {
        const item next = pass.from[i];
        item *place = pass.to + cursors[lsd_digit(pass, next)]++;
        *place = next;
        __builtin_prefetch((const uint8_t *)place + CACHE_LINE, 1);
    }
}

static void scatter_staged(const sorter *sorter, uint32_t part, lsd_pass pass, span share,
                           uint32_t *cursors) {
    stage stage;
    stage_begin(&stage, sorter, part, pass.to, cursors, pass.mask + 1,
                outgrows_cache(sorter, pass.count));
    item *buffers = stage.buffers;
#pragma GCC unroll 4
    for (size_t i = share.begin; i < share.end; i++)
        stage_add(&stage, buffers, cursors, lsd_digit(pass, pass.from[i]), pass.from[i]);
    stage_end(&stage);
}

/* Whether the buckets' starts crowd into a few cache sets, as those of consecutive integers do. */
static bool buckets_collide(lsd_pass pass, const uint32_t *ends) {
    uint32_t per_set[PAGE_LINES] = {0};
    uint32_t used = 0;
    uint32_t most = 0;
    for (size_t digit = 1; digit <= pass.mask; digit++) {
        if (ends[digit] == ends[digit - 1])
            continue;
        used++;
        most = (uint32_t)max_size(most,
                                  ++per_set[ends[digit] * sizeof(item) / CACHE_LINE % PAGE_LINES]);
    }
    return most > 8 + 3 * used / PAGE_LINES;
}

/* False if every key has the same digit, and nothing moved. */
static bool run_lsd_pass(const sorter *sorter, lsd_pass pass, uint32_t *counts, uint32_t parts) {
    uint32_t ends[1 << WIDE_DIGIT];
    counts_to_cursors(counts, pass.mask + 1, parts, ends);
    const size_t first = lsd_digit(pass, pass.from[0]);
    if (ends[first] - counts[first] == pass.count)
        return false;
    /* A target that fits L1 cannot evict itself. */
    const bool may_collide = pass.count * sizeof(item) > sorter->tuning->caches.l1_bytes;
    const bool staged =
        can_stage(sorter, pass.mask + 1) &&
        (outgrows_cache(sorter, pass.count) || (may_collide && buckets_collide(pass, ends)));
    FOR_EACH_SHARE(sorter, parts, {
        const span share = pass_share(pass.count, part, parts);
        uint32_t *cursors = counts + (size_t)part * SORT_BUCKETS;
        if (staged)
            scatter_staged(sorter, part, pass, share, cursors);
        else
            scatter_directly(pass, share, cursors);
    });
    return true;
}

static void sort_numbers_lsd(const sorter *sorter, item *items, size_t count) {
    const uint32_t parts = sorter_threads(sorter, count);
    const uint32_t bits =
        count >= sorter->tuning->sort.lsd_wide_digits_from ? WIDE_DIGIT : NARROW_DIGIT;
    uint32_t all_counts[((KEY_BITS + WIDE_DIGIT - 1) / WIDE_DIGIT) << WIDE_DIGIT];
    if (parts == 1 && bits == WIDE_DIGIT)
        count_all_digits(items, count, WIDE_DIGIT, all_counts);
    else if (parts == 1)
        count_all_digits(items, count, NARROW_DIGIT, all_counts);

    item *from = items;
    item *to = sorter->scratch;
    for (uint32_t digit = 0; digit * bits < KEY_BITS; digit++) {
        const lsd_pass pass = {from, to, count, digit * bits, (1U << bits) - 1};
        uint32_t *counts = parts == 1 ? all_counts + (digit << bits) : sorter->counts;
        if (parts > 1)
            FOR_EACH_SHARE(sorter, parts,
                           count_one_digit(pass, pass_share(count, part, parts),
                                           counts + (size_t)part * SORT_BUCKETS));
        if (run_lsd_pass(sorter, pass, counts, parts)) {
            to = from;
            from = pass.to;
        }
    }
    sorter_copy(sorter, items, from, count);
}

static void sort_radix_lsd(const sorter *sorter, void *items, size_t count) {
    if (count < sorter->tuning->sort.lsd_from)
        insertion_sort(items, count);
    else
        sort_numbers_lsd(sorter, items, count);
    sorter_decode(sorter, items, count);
}

#endif
