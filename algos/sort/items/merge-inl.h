/* Merging, cut anywhere by merge path (Odeh, Green, Mwassi, Shmueli and Birk, 2012). */
#ifndef ALGOS_SORT_ITEMS_MERGE_INL_H
#define ALGOS_SORT_ITEMS_MERGE_INL_H

#include "algos/sort/items/item-inl.h"

/* How many of the merger's first `rank` items come from `a`. */
static size_t merge_path(const item *a, size_t a_count, const item *b, size_t b_count,
                         size_t rank) {
    size_t low = rank > b_count ? rank - b_count : 0;
    size_t high = min_size(rank, a_count);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (key_of(a[middle]) <= key_of(b[rank - 1 - middle]))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Each step waits for the last one's load, so both ends are merged at once. */
static void merge_runs(const item *a, const item *a_end, const item *b, const item *b_end,
                       item *to) {
    item *to_end = to + (a_end - a) + (b_end - b);
    for (size_t safe; (safe = min_size((size_t)(a_end - a), (size_t)(b_end - b)) / 2) > 0;) {
        for (; safe > 0; safe--) {
            const bool b_first = key_of(*b) < key_of(*a);
            *to++ = b_first ? *b : *a;
            a += !b_first;
            b += b_first;
            const bool a_last = key_of(b_end[-1]) < key_of(a_end[-1]);
            *--to_end = a_last ? a_end[-1] : b_end[-1];
            a_end -= a_last;
            b_end -= !a_last;
        }
    }
    while (a < a_end && b < b_end)
        *to++ = key_of(*b) < key_of(*a) ? *b++ : *a++;
    memcpy(to, a < a_end ? a : b, (size_t)(to_end - to) * sizeof *to);
}

/* How many of the sorted items have keys up to `key`. It looks back from the end, by `step` first.
 */
ALWAYS_INLINE size_t count_up_to(const item *items, size_t count, word key, size_t step) {
    for (; step < count && key_of(items[count - step]) > key; step *= 2)
        count -= step;
    size_t low = count - min_size(step, count);
    for (size_t left = count - low; left > 0;) {
        const size_t half = left / 2;
        const bool is_after = key_of(items[low + half]) <= key;
        low += is_after ? half + 1 : 0;
        left = is_after ? left - half - 1 : half;
    }
    return low;
}

/* Merges a few sorted items into many, which have room for them at their end. */
static void insert_sorted(item *items, size_t count, const item *few, size_t few_count) {
    const size_t usual_gap = count / few_count + 1;
    while (few_count > 0) {
        const size_t before = count_up_to(items, count, key_of(few[few_count - 1]), 2 * usual_gap);
        memmove(items + before + few_count, items + before, (count - before) * sizeof *items);
        count = before;
        do {
            few_count--;
            items[count + few_count] = few[few_count];
        } while (few_count > 0 &&
                 (count == 0 || key_of(few[few_count - 1]) >= key_of(items[count - 1])));
    }
}

static void merge(const void *from, void *to, span runs, size_t middle, span wanted) {
    const item *a = (const item *)from + runs.begin;
    const item *b = (const item *)from + middle;
    const span ranks = {wanted.begin - runs.begin, wanted.end - runs.begin};
    const size_t first = merge_path(a, middle - runs.begin, b, runs.end - middle, ranks.begin);
    const size_t last = merge_path(a, middle - runs.begin, b, runs.end - middle, ranks.end);
    merge_runs(a + first, a + last, b + (ranks.begin - first), b + (ranks.end - last),
               (item *)to + wanted.begin);
}

#endif
