/* Stable sorts of up to a few thousand pairs. A tag ends in its item's position, so items whose
 * tags tie stay in their order. Every piece has a spare. */
#ifndef ALGOS_SORT_ITEMS_STABLE_TAGS_INL_H
#define ALGOS_SORT_ITEMS_STABLE_TAGS_INL_H

#include "algos/sort/items/narrow-inl.h"

enum { MOST_LONG_TIES = SORT_MAX_TAGGED / (2 * SORT_TINY) };

static void sort_short_stably(const sorter *sorter, const piece *piece);

/* Part of a piece that has reached its `to`. */
static piece run_of(const piece *whole, span run) {
    piece arrived = whole->from == whole->to ? *whole : piece_moved(*whole);
    arrived.decode = false;
    return piece_within(arrived, run.begin, run.end, whole->low, whole->high);
}

/* Returns the array that the items can follow their tags from. */
ALWAYS_INLINE const item *tag_piece(const sorter *sorter, const piece *piece, tag_map map,
                                    uint32_t *tags) {
    item *copy = piece->from == piece->to ? piece->spare : NULL;
    make_tags(sorter, piece->from, copy, piece->count, map, tags);
    return copy ? copy : piece->from;
}

ALWAYS_INLINE void settle_short_tie(const sorter *sorter, const piece *whole, span run) {
    item *first = whole->to + run.begin;
    if (run.end - run.begin <= SORT_TINY) {
        sort_tiny_stably(first, first, (uint32_t)(run.end - run.begin));
        return;
    }
    piece tied = run_of(whole, run);
    tighten_bounds(sorter, ALONE, &tied);
    sort_short_stably(sorter, &tied);
}

/* Every key lies in [low, low + 2^range_bits). It leaves them encoded. */
static void sort_leaf_stably(const sorter *sorter, const piece *piece, word low,
                             uint32_t range_bits) {
    if (piece->count <= SORT_TINY) {
        sort_tiny_stably(piece->from, piece->to, piece->count);
        return;
    }
    _Alignas(CACHE_LINE) uint32_t tags[SORT_MAX_NETWORK + TAG_PADDING];
    const tag_map map = tag_map_over(low, range_bits, SORT_MAX_NETWORK);
    const item *from = tag_piece(sorter, piece, map, tags);
    sorter->narrow->network(tags, tags, piece->count);
    follow_tags(from, piece->to, piece->count, map, tags);
    tie_search ties = search_ties(piece->to, piece->count, map, tags);
    for (span run; next_tied_run(sorter, &ties, 0, &run);)
        settle_short_tie(sorter, piece, run);
}

/* 32-bit pairs are stable under any sort of whole items, once their values are their positions.
 * These two exchange the values for those and back, and keep them in the scratch meanwhile. */
static inline void number_items(const sorter *sorter, item *restrict items, uint32_t count) {
    word *restrict values = sorter->scratch;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (word)items[i];
        items[i] = with_key(i, key_of(items[i]));
    }
}

static inline void restore_values(const sorter *sorter, item *restrict items, uint32_t count) {
    const word *restrict values = sorter->scratch;
    for (uint32_t i = 0; i < count; i++)
        items[i] = with_key(values[(uint32_t)items[i]], key_of(items[i]));
}

static void sort_short_stably(const sorter *sorter, const piece *piece) {
    if (piece->low < piece->high)
        sort_leaf_stably(sorter, piece, piece->low, bit_length(piece->high - piece->low));
    else if (piece->from != piece->to)
        memcpy(piece->to, piece->from, piece->count * sizeof(item));
}

/* Runs of ties that are sorted once the tags have left the stack. */
typedef struct {
    uint32_t count;
    uint16_t begins[MOST_LONG_TIES], ends[MOST_LONG_TIES];
} long_ties;

ALWAYS_INLINE void settle_or_list(const sorter *sorter, const piece *piece, span run,
                                  long_ties *later) {
    if (run.end - run.begin <= sorter->narrow->network_max) {
        settle_short_tie(sorter, piece, run);
        return;
    }
    later->begins[later->count] = (uint16_t)run.begin;
    later->ends[later->count++] = (uint16_t)run.end;
}

/* With `sort_tags`, each range of `offsets` is sorted by itself. */
static NEVER_INLINE void follow_sorted_tags(const sorter *sorter, const piece *piece,
                                            const uint64_t *offsets, size_t segments,
                                            segment_sort *sort_tags, long_ties *later) {
    _Alignas(CACHE_LINE) uint32_t tags[SORT_MAX_TAGGED + TAG_PADDING];
    const tag_map map = piece_tag_map(piece);
    const item *from = tag_piece(sorter, piece, map, tags);
    if (sort_tags) {
        struct sorter narrow = sorter_of_words(sorter, PB_U32);
        narrow.problem.count = piece->count;
        narrow.scratch = NULL;
        sort_tags(&narrow, tags, offsets, segments);
    } else {
        sort_piece_tags(sorter, piece, map, tags);
    }
    follow_tags(from, piece->to, piece->count, map, tags);
    tie_search ties = search_ties(piece->to, piece->count, map, tags);
    for (span run; next_tied_run(sorter, &ties, 0, &run);) {
        for (size_t end = 0; run.begin < run.end; run.begin = end) {
            while (*offsets <= run.begin)
                offsets++;
            end = min_size(run.end, *offsets);
            settle_or_list(sorter, piece, (span){run.begin, end}, later);
        }
    }
}

static NEVER_INLINE void sort_tagged_stably(const sorter *sorter, const piece *whole,
                                            const uint64_t *offsets, size_t segments,
                                            segment_sort *sort_tags) {
    long_ties later;
    later.count = 0;
    follow_sorted_tags(sorter, whole, offsets, segments, sort_tags, &later);
    for (uint32_t i = 0; i < later.count; i++) {
        piece tied = run_of(whole, (span){later.begins[i], later.ends[i]});
        tighten_bounds(sorter, ALONE, &tied);
        sort_piece(sorter, ALONE, tied);
    }
}

static inline void sort_segments_stably(const sorter *sorter, void *items, const uint64_t *offsets,
                                        size_t segments, segment_sort *sort_tags) {
    piece whole = piece_new(items, sorter->scratch, items, offsets[segments]);
    const key_range range = encode_items(sorter, items, whole.count);
    whole.low = (word)range.low;
    whole.high = (word)range.high;
    if (whole.low < whole.high && WIDE_PAIRS) {
        sort_tagged_stably(sorter, &whole, offsets, segments, sort_tags);
    } else if (whole.low < whole.high) {
        struct sorter words = sorter_of_words(sorter, PB_U64);
        words.problem.count = whole.count;
        words.scratch = NULL;
        number_items(sorter, items, whole.count);
        sort_tags(&words, items, offsets, segments);
        restore_values(sorter, items, whole.count);
    }
    if (sorter_map(sorter))
        decode_items(sorter, items, (span){0, whole.count});
}

#endif
