#include "algos/segsort/named.h"

#include "algos/sort/run.h"

#include <string.h>

enum { MERGE_TILE = 4096 };

/* The items in any layout, a key at a time. */
typedef struct {
    const named_sort *sort;
    uint8_t *items;
    size_t item_bytes, key_bytes;
    uint64_t key_mask;
} item_view;

static item_view view_of(const named_sort *sort, void *items) {
    const size_t width = pb_type_bytes(sort->sorter.problem.type);
    return (item_view){sort, items, sort->values ? width : packed_bytes(sort->sorter.problem),
                       width, UINT64_MAX >> (64 - 8 * width)};
}

static uint64_t key_at(const item_view *view, size_t index) {
    uint64_t key = 0;
    memcpy(&key, view->items + (index + 1) * view->item_bytes - view->key_bytes, view->key_bytes);
    return key;
}

static void put_key(const item_view *view, size_t index, uint64_t key) {
    memcpy(view->items + (index + 1) * view->item_bytes - view->key_bytes, &key, view->key_bytes);
}

static uint64_t encoded_at(const item_view *view, size_t index) {
    return key_encoded(&view->sort->sorter.map, key_at(view, index)) & view->key_mask;
}

static void sort_range(const item_view *view, const sorter *sorter, span range) {
    const named_sort *sort = view->sort;
    if (range.end - range.begin > 1)
        sorter_run(sorter, view->items + range.begin * view->item_bytes,
                   sort->values ? sort->values + range.begin : NULL, range.end - range.begin);
}

static void sort_in_turn(const item_view *view, segment_list list, size_t longer_than) {
    for (size_t i = 0; i < list.segments; i++) {
        if (list.offsets[i + 1] - list.offsets[i] > longer_than)
            sort_range(view, &view->sort->sorter, segment_span(list, i));
    }
}

static void sort_side_by_side(const item_view *view, segment_list list, size_t longest) {
    const sorter *whole = &view->sort->sorter;
    const uint32_t parts = sorter_threads(whole, whole->problem.count);
    size_t taken = 0;
    FOR_EACH_SHARE(whole, parts, {
        for (span batch; (batch = next_batch(whole, list, &taken)).end > 0;) {
            for (size_t i = batch.begin; i < batch.end; i++) {
                const sorter own = sorter_share(whole, part, list.offsets[i]);
                if (list.offsets[i + 1] - list.offsets[i] <= longest)
                    sort_range(view, &own, segment_span(list, i));
            }
        }
    });
}

/* ---- Fix sort, on as many segments at a time as the keys have spare bits to number. ---- */

static void sort_fixed(const item_view *view, segment_list list, span batch, uint64_t least,
                       uint32_t bits) {
    const sorter *typed = &view->sort->sorter;
    for (size_t segment = batch.begin; segment < batch.end; segment++) {
        for (size_t i = list.offsets[segment]; i < list.offsets[segment + 1]; i++)
            put_key(view, i, (segment - batch.begin) << bits | (encoded_at(view, i) - least));
    }
    const span all = {list.offsets[batch.begin], list.offsets[batch.end]};
    const sorter encoded = sorter_of_encoded(typed);
    sort_range(view, &encoded, all);
    const uint64_t distance_mask = ((uint64_t)1 << bits) - 1;
    for (size_t i = all.begin; i < all.end; i++)
        put_key(view, i, key_decoded(&typed->map, (key_at(view, i) & distance_mask) + least));
}

static void fix_in_batches(const item_view *view, segment_list list) {
    key_range range = {UINT64_MAX, 0};
    for (size_t i = 0; i < list.offsets[list.segments]; i++)
        range = (key_range){min_size(range.low, encoded_at(view, i)),
                            max_size(range.high, encoded_at(view, i))};
    const uint32_t bits = bit_length(range.high - range.low);
    /* Fixed NaNs would be ordered by their bits, though they are all one key. */
    if (bits == 8 * view->key_bytes || range.high > view->sort->sorter.map.largest_number) {
        sort_in_turn(view, list, 1);
        return;
    }
    const size_t batch = (size_t)1 << min_size(8 * view->key_bytes - bits, 32);
    for (size_t first = 0; first < list.segments; first += batch)
        sort_fixed(view, list, (span){first, min_size(first + batch, list.segments)}, range.low,
                   bits);
}

/* ---- Merge sort, with merges by rotation (Dudzinski and Dydek, 1981). ---- */

static void swap_bytes(void *a, void *b, size_t bytes) {
    uint8_t held[2 * sizeof(uint64_t)];
    memcpy(held, a, bytes);
    memcpy(a, b, bytes);
    memcpy(b, held, bytes);
}

static void reverse(const item_view *view, size_t begin, size_t end) {
    uint32_t *values = view->sort->values;
    for (; begin + 1 < end; begin++, end--) {
        swap_bytes(view->items + begin * view->item_bytes,
                   view->items + (end - 1) * view->item_bytes, view->item_bytes);
        if (values)
            swap_bytes(values + begin, values + end - 1, sizeof *values);
    }
}

static bool must_precede(const item_view *view, size_t later, size_t earlier) {
    const uint64_t key = encoded_at(view, later);
    return key < encoded_at(view, earlier) && key <= view->sort->sorter.map.largest_number;
}

static void merge_in_place(const item_view *view, size_t begin, size_t middle, size_t end) {
    if (begin == middle || middle == end || !must_precede(view, middle, middle - 1))
        return;
    /* The merger's first half has the first run up to `cut`, and the second up to `other_cut`. */
    const size_t half = begin + (end - begin) / 2;
    size_t cut = half - min_size(half - begin, end - middle);
    for (size_t limit = min_size(half, middle); cut < limit;) {
        const size_t probe = cut + (limit - cut) / 2;
        if (must_precede(view, middle + (half - probe) - 1, probe))
            limit = probe;
        else
            cut = probe + 1;
    }
    const size_t other_cut = middle + (half - cut);
    reverse(view, cut, middle);
    reverse(view, middle, other_cut);
    reverse(view, cut, other_cut);
    merge_in_place(view, begin, cut, half);
    merge_in_place(view, half, other_cut, end);
}

static void merge_tiles(const item_view *view, span range) {
    if (range.end - range.begin <= MERGE_TILE) {
        sort_range(view, &view->sort->sorter, range);
        return;
    }
    const size_t middle = range.begin + round_up((range.end - range.begin) / 2, MERGE_TILE);
    merge_tiles(view, (span){range.begin, middle});
    merge_tiles(view, (span){middle, range.end});
    merge_in_place(view, range.begin, middle, range.end);
}

void seg_named(const named_sort *sort, pb_segsort_method strategy, segment_list list) {
    const item_view view = view_of(sort, list.items);
    if (strategy == PB_SEGSORT_FIX) {
        fix_in_batches(&view, list);
    } else if (strategy == PB_SEGSORT_MERGE) {
        for (size_t i = 0; i < list.segments; i++)
            merge_tiles(&view, segment_span(list, i));
    } else if (strategy == PB_SEGSORT_RADIX) {
        sort_side_by_side(&view, list, SIZE_MAX);
    } else if (strategy == PB_SEGSORT_BINNED) {
        const size_t longest = longest_for_one_thread(&sort->sorter);
        sort_side_by_side(&view, list, longest);
        sort_in_turn(&view, list, longest);
    } else {
        sort_in_turn(&view, list, 1);
    }
}
