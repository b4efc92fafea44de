/* The five classic sorts, as textbooks give them. */
#ifndef ALGOS_SORT_ITEMS_TEXTBOOK_INL_H
#define ALGOS_SORT_ITEMS_TEXTBOOK_INL_H

#include "algos/sort/items/item-inl.h"

enum { QUICK_CUTOFF = 16 }; /* insertion finishes ranges this short */

/* Each pass ends at the last swap of the one before. */
ALIGNED_LOOPS static void bubble_sort(item *items, size_t count) {
    while (count > 1) {
        size_t last_swap = 0;
        item carried = items[0];
        for (size_t i = 1; i < count; i++) {
            const item next = items[i];
            const bool swap = key_of(next) < key_of(carried);
            items[i - 1] = swap ? next : carried;
            carried = swap ? carried : next;
            last_swap = swap ? i : last_swap;
        }
        items[count - 1] = carried;
        count = last_swap;
    }
}

ALWAYS_INLINE void insert(item *items, size_t at, size_t gap) {
    const item next = items[at];
    for (; at >= gap && key_of(next) < key_of(items[at - gap]); at -= gap)
        items[at] = items[at - gap];
    items[at] = next;
}

static void insertion_sort(item *items, size_t count) {
    for (size_t i = 1; i < count; i++)
        insert(items, i, 1);
}

static void selection_sort(item *items, size_t count) {
    for (size_t first = 0; first + 1 < count; first++) {
        size_t smallest = first;
        word key = key_of(items[first]);
        for (size_t i = first + 1; i < count; i++) {
            if (__builtin_expect_with_probability(key_of(items[i]) < key, 1, 0.001)) {
                key = key_of(items[i]);
                smallest = i;
            }
        }
        swap_items(&items[first], &items[smallest]);
    }
}

/* Insertion-sorts the gap's chains that start in `chains`, side by side. */
static void sort_chains(item *items, size_t count, size_t gap, span chains) {
    for (size_t row = gap; row < count; row += gap) {
        for (size_t at = row + chains.begin; at < min_size(row + chains.end, count); at++)
            insert(items, at, gap);
    }
}

static void shell_sort(item *items, size_t count) {
    for (uint32_t index = shell_gap_count(count); index-- > 0;) {
        const size_t gap = shell_gap(index);
        for (size_t at = gap; at < count; at++)
            insert(items, at, gap);
    }
}

/* The median of three keys from scattered places, which no natural order defeats. */
static word choose_pivot(const item *items, size_t count) {
    word keys[3];
    uint64_t state = count;
    for (size_t i = 0; i < 3; i++) {
        state = (state ^ state >> 29) * 0x9E3779B97F4A7C15U + 1;
        keys[i] = key_of(items[(state >> 32) * count >> 32]);
    }
    const word low = keys[0] < keys[1] ? keys[0] : keys[1];
    const word high = keys[0] < keys[1] ? keys[1] : keys[0];
    return keys[2] < low ? low : keys[2] > high ? high : keys[2];
}

/* Hoare's partition stops at equal keys, and so splits them evenly. */
static void quick_sort(item *items, size_t count) {
    while (count > QUICK_CUTOFF) {
        const word pivot = choose_pivot(items, count);
        ptrdiff_t left = 0;
        ptrdiff_t right = (ptrdiff_t)count - 1;
        while (left <= right) {
            while (key_of(items[left]) < pivot)
                left++;
            while (key_of(items[right]) > pivot)
                right--;
            if (left <= right)
                swap_items(&items[left++], &items[right--]);
        }
        const size_t lower = (size_t)(right + 1);
        const size_t upper = count - (size_t)left;
        quick_sort(lower < upper ? items : items + left, min_size(lower, upper));
        items += lower < upper ? left : 0;
        count = max_size(lower, upper);
    }
    insertion_sort(items, count);
}

#endif
