/* A piece of the input that the hybrid sort has yet to finish. */
#ifndef ALGOS_SORT_ITEMS_PIECE_INL_H
#define ALGOS_SORT_ITEMS_PIECE_INL_H

#include "algos/sort/items/short-inl.h"
#include "algos/sort/team.h"

enum { SHORTEST_SHARE = 2 * SORT_MAX_NETWORK }; /* of a piece, for each member of a team */

/* Items at `from` that must end up at `to`, which is `from` or `spare`. */
typedef struct {
    item *from, *spare, *to; /* `spare` is NULL in a sort that has no scratch */
    uint32_t count;
    uint32_t bad_cuts_left; /* lopsided partitions, after which it stops sampling */
    bool decode;            /* the keys are to be left decoded */
    bool even;      /* nothing has shown that the keys are spread unevenly between the bounds */
    bool clumped;   /* keys repeat or cluster, here or in the piece that this came from */
    word low, high; /* bounds on the keys, both included */
} piece;

/* The one door of the recursion: every step hands its parts back through this, in hybrid-inl.h. A
 * team's members return without waiting for each other. Unless the sort is stable, their piece has
 * `from` equal to `to`. A stable sort's piece has its exact bounds. */
static void sort_piece(const sorter *sorter, team team, piece piece);

static inline uint32_t bad_cuts_allowed(size_t count) {
    return bit_length(count) / 2;
}

static inline piece piece_new(item *from, item *spare, item *to, size_t count) {
    return (piece){from,
                   spare,
                   to,
                   (uint32_t)count,
                   bad_cuts_allowed(count),
                   .even = true,
                   .high = (word)UINT64_MAX};
}

/* Some of its items, with these bounds. */
ALWAYS_INLINE piece piece_within(piece whole, size_t begin, size_t end, word low, word high) {
    whole.from += begin;
    whole.spare = whole.spare ? whole.spare + begin : NULL;
    whole.to += begin;
    whole.count = (uint32_t)(end - begin);
    whole.low = low;
    whole.high = high;
    return whole;
}

/* The same piece, once its items have moved to the spare. */
ALWAYS_INLINE piece piece_moved(piece before) {
    piece after = before;
    after.from = before.spare;
    after.spare = before.from;
    return after;
}

/* Finishes some of a piece whose items are in order. */
static void deliver(const sorter *sorter, const piece *piece, span range) {
    if (piece->from != piece->to)
        memmove(piece->to + range.begin, piece->from + range.begin,
                (range.end - range.begin) * sizeof(item));
    if (piece->decode)
        decode_items(sorter, piece->to, range);
}

/* Finishes some of a piece of keys, where all are `key`. */
static void deliver_run(const sorter *sorter, const piece *piece, span range, word key) {
    if (piece->decode)
        key = (word)key_decoded(&sorter->map, key);
    sorter->tier->fill(piece->to + range.begin, range.end - range.begin, key);
}

static void encode_piece(const sorter *sorter, team team, piece *whole) {
    const span share = team_share(team, whole->count);
    const key_range range =
        team_range(team, encode_items(sorter, whole->from + share.begin, share.end - share.begin));
    whole->low = (word)range.low;
    whole->high = (word)range.high;
    whole->decode = true;
}

static void tighten_bounds(const sorter *sorter, team team, piece *piece) {
    const span share = team_share(team, piece->count);
    const item *first = piece->from + share.begin;
    const size_t count = share.end - share.begin;
    /* Testing for one key is several times faster than finding a range, and fails at once. */
    const key_range range = team_range(team, count > 0 && all_equal(sorter, first, count)
                                                 ? (key_range){key_of(*first), key_of(*first)}
                                                 : range_of_items(sorter, first, count));
    piece->low = (word)range.low;
    piece->high = (word)range.high;
}

#endif
