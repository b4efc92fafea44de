/* A step of the hybrid sort for keys that are spread smoothly but not evenly. They are counted, and
 * scattered into bins so narrow that even the fullest fit a network. Thin neighbours share one. */
#ifndef ALGOS_SORT_ITEMS_COUNTED_BINS_INL_H
#define ALGOS_SORT_ITEMS_COUNTED_BINS_INL_H

#include "algos/sort/items/digits-inl.h"
#include "algos/sort/items/piece-inl.h"

static size_t counted_bins_for(const sorter *sorter, size_t count) {
    return min_size(divide_up(count, sorter->tuning->sort.counted_bin_items), SORT_BUCKETS);
}

/* Bin b is from starts[b] to starts[b + 1]. One that is too long for a network is only moved. */
static void sort_short_bins(const sorter *sorter, const digit_map *map, const item *bins,
                            const uint32_t *starts, item *to) {
    for (size_t first = 0, end = 1; first < map->buckets; first = end++) {
        const size_t start = starts[first];
        while (end < map->buckets && starts[end + 1] - start <= sorter->narrow->network_best)
            end++;
        const uint32_t count = starts[end] - starts[first];
        if (count <= sorter->narrow->network_max)
            sort_leaf(sorter, bins + start, to + start, count, bucket_low(map, first),
                      bucket_bits(map, first, end));
        else
            memcpy(to + start, bins + start, count * sizeof(item));
    }
}

/* The piece fits the thread's buffer. */
static NEVER_INLINE void sort_through_counted_bins(const sorter *sorter, const piece *whole) {
    ASSERT(whole->count * sizeof(item) <= sorter->buffer_bytes);
    const digit_map map =
        digit_map_over(whole->low, whole->high, counted_bins_for(sorter, whole->count));
    const span all = {0, whole->count};
    uint32_t starts[1 + SORT_BUCKETS];
    uint32_t *cursors = starts + 1; /* each ends where the next bin starts */
    count_digits(map, whole->from, all, cursors);
    starts[0] = 0;
    for (uint32_t bin = 0, total = 0; bin < map.buckets; bin++) {
        const uint32_t count = cursors[bin];
        cursors[bin] = total;
        total += count;
    }
    scatter_digits(map, whole->from, all, (item *)sorter->buffer, cursors, false);
    sort_short_bins(sorter, &map, (item *)sorter->buffer, starts, whole->to);

    /* The long bins come last, since they may need the buffer. */
    piece rest = whole->from == whole->to ? *whole : piece_moved(*whole);
    rest.decode = false;
    rest.even = true;
    rest.bad_cuts_left /= 2; /* which bounds how many passes nest, and so the stack */
    for (uint32_t bin = 0; bin < map.buckets; bin++) {
        if (starts[bin + 1] - starts[bin] <= sorter->narrow->network_max)
            continue;
        piece part = piece_within(rest, starts[bin], starts[bin + 1], rest.low, rest.high);
        tighten_bounds(sorter, ALONE, &part);
        sort_piece(sorter, ALONE, part);
    }
    if (whole->decode)
        decode_items(sorter, whole->to, all);
}

#endif
