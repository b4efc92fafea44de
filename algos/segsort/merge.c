/* Merge sort by tiles. Each tile's pieces of segments are sorted, and a segment that spans t tiles
 * then takes log2(t) levels of merges, which are shared out by tile. Its pieces start in whichever
 * buffer makes the last level end in the items, so nothing is copied back. */
#include "algos/segsort/strategies.h"

#include <string.h>

static uint32_t tile_bits(const sorter *sorter) {
    return lowest_bit(sorter->tuning->segsort.merge_tile);
}

static uint32_t levels_of(span segment, uint32_t bits) {
    return log2_up(((segment.end - 1) >> bits) - (segment.begin >> bits) + 1);
}

static void sort_piece(const sorter *sorter, void *items, span piece, bool into_scratch) {
    const size_t count = piece.end - piece.begin;
    const size_t leaf = 2 * (size_t)sorter->narrow->network_best;
    if (count <= leaf) {
        void *first = item_at(sorter, items, piece.begin);
        sorter->methods->sort_short(sorter, first, count);
        if (into_scratch)
            memcpy(item_at(sorter, sorter->scratch, piece.begin), first,
                   count * packed_bytes(sorter->problem));
        return;
    }
    const size_t middle = piece.begin + round_up(count / 2, leaf);
    sort_piece(sorter, items, (span){piece.begin, middle}, !into_scratch);
    sort_piece(sorter, items, (span){middle, piece.end}, !into_scratch);
    sorter->methods->merge(into_scratch ? items : sorter->scratch,
                           into_scratch ? sorter->scratch : items, piece, middle, piece);
}

/* Returns the most levels that any of its segments needs. */
static uint32_t sort_tile(const sorter *sorter, segment_list list, span tile) {
    const uint32_t bits = tile_bits(sorter);
    uint32_t most = 0;
    for (size_t i = segment_holding(list, tile.begin); list.offsets[i] < tile.end; i++) {
        const span segment = segment_span(list, i);
        if (segment.end - segment.begin < 2)
            continue;
        sort_piece(sorter, list.items, span_overlap(segment, tile), levels_of(segment, bits) % 2);
        most = (uint32_t)max_size(most, levels_of(segment, bits));
    }
    return most;
}

static void merge_in_tile(const sorter *sorter, void *items, span segment, span tile,
                          uint32_t level) {
    const uint32_t bits = tile_bits(sorter);
    if (level >= levels_of(segment, bits))
        return;
    const size_t width = (size_t)1 << (bits + level);
    const size_t origin = segment.begin >> bits << bits;
    const size_t start = origin + (tile.begin - origin) / (2 * width) * 2 * width;
    const bool in_scratch = (levels_of(segment, bits) - level) % 2;
    sorter->methods->merge(in_scratch ? sorter->scratch : items,
                           in_scratch ? items : sorter->scratch,
                           span_overlap(segment, (span){start, start + 2 * width}),
                           min_size(start + width, segment.end), span_overlap(segment, tile));
}

/* Only a tile's first and last segments can reach beyond it. */
static void merge_tile(const sorter *sorter, segment_list list, span tile, uint32_t level) {
    const size_t first = segment_holding(list, tile.begin);
    const size_t last = segment_holding(list, tile.end - 1);
    merge_in_tile(sorter, list.items, segment_span(list, first), tile, level);
    if (last != first)
        merge_in_tile(sorter, list.items, segment_span(list, last), tile, level);
}

static span tile_at(const sorter *sorter, size_t index) {
    const size_t tile = sorter->tuning->segsort.merge_tile;
    return (span){index * tile, min_size((index + 1) * tile, sorter->problem.count)};
}

void seg_merge(const sorter *sorter, segment_list list) {
    const size_t count = sorter->problem.count;
    const size_t tiles = divide_up(count, sorter->tuning->segsort.merge_tile);
    const uint32_t threads = sorter_threads(sorter, count) > 1 ? sorter->threads : 1;
    uint32_t levels = 0; /* a bit for each */
    FOR_EACH_TASK(threads, tiles, 1, {
        const uint32_t own = (1U << sort_tile(sorter, list, tile_at(sorter, task))) - 1;
        __atomic_fetch_or(&levels, own, __ATOMIC_RELAXED);
    });
    for (uint32_t level = 0; levels >> level; level++)
        FOR_EACH_TASK(threads, tiles, 4, merge_tile(sorter, list, tile_at(sorter, task), level));
}
