/* The stable sort of pairs. Radix passes from the top keep each bucket in order, and tags finish
 * the pieces, since a tag ends in its item's position. Every piece has a spare, and gets its exact
 * bounds, so that no pass is spent on bits that all its keys share. */
#ifndef ALGOS_SORT_ITEMS_STABLE_INL_H
#define ALGOS_SORT_ITEMS_STABLE_INL_H

#include "algos/sort/items/narrow-inl.h"
#include "algos/sort/items/radix_pass-inl.h"

enum {
    FEWEST_STABLE_BUCKETS = 256, /* which bounds how many passes nest, and so the stack */
    MOST_LONG_TIES = SORT_MAX_TAGGED / (2 * SORT_TINY),
};

static void sort_stably(const sorter *sorter, team team, piece piece);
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
    for (span run; next_tied_run(sorter, &ties, &run);)
        settle_short_tie(sorter, piece, run);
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
        struct sorter narrow = sorter_of_tags(sorter);
        narrow.problem.count = piece->count;
        narrow.scratch = NULL;
        sort_tags(&narrow, tags, offsets, segments);
    } else {
        sort_piece_tags(sorter, piece, map, tags);
    }
    follow_tags(from, piece->to, piece->count, map, tags);
    tie_search ties = search_ties(piece->to, piece->count, map, tags);
    for (span run; next_tied_run(sorter, &ties, &run);) {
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
        sort_stably(sorter, ALONE, tied);
    }
}

static bool tags_pay(const sorter *sorter, const piece *piece) {
    if (piece->count > min_size(sorter->tuning->sort.sample_from, SORT_MAX_TAGGED) ||
        piece->high - piece->low < FEWEST_STABLE_BUCKETS)
        return false;
    glimpse seen;
    take_glimpse(sorter, piece, &seen);
    return !tags_would_tie(piece, &seen);
}

static void sort_bucket_stably(const sorter *sorter, team team, const piece *whole, span range) {
    piece bucket = piece_within(*whole, range.begin, range.end, whole->low, whole->high);
    tighten_bounds(sorter, team, &bucket);
    sort_stably(sorter, team, bucket);
}

/* Bucket b is from starts[b] to starts[b + 1]. The team sorts the largest together. Each member
 * then takes a run of the others, in which thin neighbours share a network. */
static void sort_buckets_stably(const sorter *sorter, team team, const piece *whole,
                                const digit_map *map, const uint32_t *starts) {
    const size_t largest =
        max_size(largest_bucket(team, whole->count), (size_t)team.size * SHORTEST_SHARE);
    size_t left = whole->count;
    for (size_t b = 0; team.size > 1 && b < map->buckets; b++) {
        if (starts[b + 1] - starts[b] <= largest)
            continue;
        sort_bucket_stably(sorter, team, whole, (span){starts[b], starts[b + 1]});
        left -= starts[b + 1] - starts[b];
    }
    const span own = team_share(team, left);
    for (size_t first = 0, end = 1, before = 0; first < map->buckets; first = end++) {
        while (end < map->buckets &&
               starts[end + 1] - starts[first] <= sorter->narrow->network_best)
            end++;
        const size_t count = starts[end] - starts[first];
        if (count == 0 || count > largest)
            continue;
        const size_t middle = before + count / 2;
        before += count;
        if (middle < own.begin || middle >= own.end)
            continue;
        if (count > sorter->narrow->network_max) {
            sort_bucket_stably(sorter, ALONE, whole, (span){starts[first], starts[end]});
            continue;
        }
        const piece leaf = piece_within(*whole, starts[first], starts[end], 0, 0);
        sort_leaf_stably(sorter, &leaf, bucket_low(map, first), bucket_bits(map, first, end));
        if (leaf.decode)
            decode_items(sorter, leaf.to, (span){0, count});
    }
}

static NEVER_INLINE void sort_by_stable_pass(const sorter *sorter, team team, const piece *whole) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    const size_t most =
        whole->count * sizeof(item) > tuning->bin_bytes ? MAX_PASS_BUCKETS : SORT_BUCKETS;
    const word width = whole->high - whole->low;
    const size_t wanted =
        width < whole->count / 2 ? width + 1 : whole->count / tuning->counted_bin_items;
    const digit_map map = digit_map_over(whole->low, whole->high,
                                         min_size(max_size(wanted, FEWEST_STABLE_BUCKETS), most));
    uint32_t starts[1 + map.buckets];
    starts[0] = 0;
    scatter_piece(sorter, team, whole, map, starts + 1);
    const piece scattered = piece_moved(*whole);
    if (map.scale == EXACT_SCALE)
        deliver(sorter, &scattered, team_share(team, whole->count));
    else
        sort_buckets_stably(sorter, team, &scattered, &map, starts);
}

/* The bounds are exact. */
static void sort_stably(const sorter *sorter, team team, piece piece) {
    const bool is_shared = team.size > 1 && piece.count >= (size_t)team.size * SHORTEST_SHARE;
    if (!is_shared && team.rank > 0)
        return;
    team = is_shared ? team : ALONE;
    const bool decodes_here =
        piece.decode && !is_shared &&
        (piece.count <= SORT_MAX_TAGGED ||
         piece.count * sizeof(item) <= sorter->tuning->sort.decode_within_bytes);
    piece.decode = piece.decode && !decodes_here;
    if (piece.low == piece.high)
        deliver(sorter, &piece, team_share(team, piece.count));
    else if (piece.count <= sorter->narrow->network_max)
        sort_short_stably(sorter, &piece);
    else if (!is_shared && tags_pay(sorter, &piece))
        sort_tagged_stably(sorter, &piece, (uint64_t[]){0, piece.count}, 1, NULL);
    else
        sort_by_stable_pass(sorter, team, &piece);
    if (decodes_here)
        decode_items(sorter, piece.to, (span){0, piece.count});
}

static inline void sort_segments_stably(const sorter *sorter, void *items, const uint64_t *offsets,
                                        size_t segments, segment_sort *sort_tags) {
    piece whole = piece_new(items, sorter->scratch, items, offsets[segments]);
    const key_range range = encode_items(sorter, items, whole.count);
    whole.low = (word)range.low;
    whole.high = (word)range.high;
    if (whole.low < whole.high)
        sort_tagged_stably(sorter, &whole, offsets, segments, sort_tags);
    if (sorter_map(sorter))
        decode_items(sorter, items, (span){0, whole.count});
}

#endif
