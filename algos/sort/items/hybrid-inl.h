/* The hybrid sort, the library's default. Each -inl.h file here is a template, compiled once for
 * each kind of item. A piece is a range of items with bounds on their keys, and gets these steps:
 *
 *   A piece that is ...                        gets ...                           in ...
 *   the whole input, and mostly in order       a scan, reversal or insertion      entry-inl.h
 *   of any length, with three keys in eight    a tally of those                   frequent-inl.h
 *   to be sorted stably, and has values        passes and partitions in order     stable-inl.h
 *     and is short                             tags                               stable_tags-inl.h
 *   long: a sample (sample-inl.h) prices every step (cost-inl.h), and the cheapest is taken:
 *     mostly a few frequent keys               a tally of those                   frequent-inl.h
 *     within a range of 2048 keys              a counting sort                    radix_pass-inl.h
 *     64-bit keys within a range of 2^32       a sort of 32-bit distances         narrow-inl.h
 *     evenly spread, and in the cache          bins that each fit a network       radix_pass-inl.h
 *     pairs, unevenly spread, in the cache     bins that are counted first counted_bins-inl.h
 *     beyond the cache                         a radix pass                       radix_pass-inl.h
 *     a team's, and unevenly spread            a sample sort                      splitters-inl.h
 *     none of these                            a vector partition                 quicksort-inl.h
 *   too short to sample                        partitions                         quicksort-inl.h
 *     of wide items (glimpse-inl.h decides)    32-bit distances or tags           narrow-inl.h
 *   up to a few hundred items                  a vector network                   short-inl.h
 *   up to eight                                a scalar network                   tiny-inl.h
 *
 * Steps hand their parts back through sort_piece(), and never call each other's. */
#ifndef ALGOS_SORT_ITEMS_HYBRID_INL_H
#define ALGOS_SORT_ITEMS_HYBRID_INL_H

#include "algos/sort/items/cost-inl.h"
#include "algos/sort/items/frequent-inl.h"
#include "algos/sort/items/splitters-inl.h"
#include "algos/sort/items/stable-inl.h"
#include "algos/sort/items/team_partition-inl.h"

enum {
    SPARSE_BITS = 2, /* keys with less room between them are likely to repeat, and overflow bins */
    RECURRENCE_WINDOW = 64, /* one of 16 keys nearly always comes again within so many */
};

/* What a sample says of a piece with these bounds, and the step that follows from that. */
static step judge_piece(const sorter *sorter, team team, piece *piece, const sample *taken,
                        repeats found) {
    piece->clumped |=
        found.distinct > 1 || (piece->high - piece->low) >> SPARSE_BITS < piece->count;
    piece->even = piece->even && !piece->clumped && spreads_evenly(taken, piece->low, piece->high);
    return cheapest_step(sorter, team, piece, taken, found);
}

/* Finding the true bounds takes a pass. It pays if the sample's own would end the piece or allow a
 * cheaper step, or if they are far closer and the piece is in the cache. */
static bool tighter_bounds_pay(const sorter *sorter, team team, const piece *whole,
                               const sample *taken, repeats found, step chosen) {
    piece narrower =
        piece_within(*whole, 0, whole->count, taken->keys[0], taken->keys[taken->size - 1]);
    const word width = narrower.high - narrower.low;
    if (width == 0)
        return true;
    if (chosen > STEP_SPLITTERS || width >= (whole->high - whole->low) / 4 * 3)
        return false;
    narrower.even = true;
    return judge_piece(sorter, team, &narrower, taken, found) != chosen ||
           (width < (whole->high - whole->low) / 64 &&
            whole->count < 2 * sorter->tuning->sort.sample_from);
}

/* Sorts a piece; or gives a pivot and returns false, if a partition is its cheapest step. */
static NEVER_INLINE bool sort_by_sample(const sorter *sorter, team team, piece *piece,
                                        word *pivot) {
    sample taken;
    key_tally tally;
    const repeats found = sample_piece(sorter, piece, &taken, &tally);
    team_wait(team);
    step step = judge_piece(sorter, team, piece, &taken, found);
    if (tighter_bounds_pay(sorter, team, piece, &taken, found, step)) {
        tighten_bounds(sorter, team, piece);
        if (piece->low == piece->high) {
            deliver(sorter, piece, team_share(team, piece->count));
            return true;
        }
        piece->even = true;
        step = judge_piece(sorter, team, piece, &taken, found);
    }
    *pivot = sample_pivot(&taken);
    switch (step) {
    case STEP_SPLITTERS:
        sort_by_splitters(sorter, team, piece);
        return true;
    case STEP_TALLY:
        sort_by_tally(sorter, team, piece, &tally, true);
        return true;
    case STEP_COUNT:
        sort_by_counting(sorter, team, piece);
        return true;
    case STEP_NARROW:
        sort_narrowed(sorter, piece);
        if (piece->decode)
            decode_items(sorter, piece->to, (span){0, piece->count});
        return true;
    case STEP_BINS:
        if (sort_through_bins(sorter, piece))
            return true;
        if (!IS_WIDE) { /* partitions of these are cheaper than counting */
            piece->clumped = true;
            return false;
        }
        sort_through_counted_bins(sorter, piece);
        return true;
    case STEP_COUNTED_BINS:
        sort_through_counted_bins(sorter, piece);
        return true;
    case STEP_RADIX:
        if (!sort_by_radix_pass(sorter, team, piece, radix_buckets(sorter, team, piece))) {
            piece->clumped = true;
            sort_by_splitters(sorter, team, piece);
        }
        return true;
    default:
        return false;
    }
}

/* Whether a key comes again soon. */
ALWAYS_INLINE bool first_key_recurs(const item *items) {
    word copies = 0;
    for (size_t i = 1; i <= RECURRENCE_WINDOW; i++)
        copies += key_of(items[i]) == key_of(items[0]);
    return copies > 0;
}

/* Input too short to repay a sample gets one all the same if it seems to have few distinct keys.
 * False if it is left as it was. */
static NEVER_INLINE bool sort_if_keys_recur(const sorter *sorter, team team, const piece *whole) {
    if (!can_tally(team, whole) || whole->count < sorter->tuning->sort.tally_from ||
        whole->count / 2 <= RECURRENCE_WINDOW || !first_key_recurs(whole->from) ||
        !first_key_recurs(whole->from + whole->count / 2))
        return false;
    sample taken;
    key_tally tally;
    const repeats found = sample_piece(sorter, whole, &taken, &tally);
    if (found.distinct > SORT_MAX_TALLIED || tally_saving(sorter, whole, found) <= 0)
        return false;
    team_wait(team);
    sort_by_tally(sorter, team, whole, &tally, true);
    return true;
}

static void sort_alone(const sorter *sorter, piece piece) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    while (piece.count > tuning->sample_from && piece.low < piece.high) {
        /* Keys are decoded by the longest piece that is still in the cache when it is done. */
        if (piece.decode && piece.count * sizeof(item) <= tuning->decode_within_bytes) {
            piece.decode = false;
            sort_alone(sorter, piece);
            decode_items(sorter, piece.to, (span){0, piece.count});
            return;
        }
        word pivot = middle_of_bounds(&piece);
        if (piece.bad_cuts_left > 0 && sort_by_sample(sorter, ALONE, &piece, &pivot))
            return;
        sort_alone(sorter, split_piece(sorter, &piece, pivot));
    }
    quicksort(sorter, piece.from, piece.to, piece.count, piece.low, piece.high, piece.even,
              piece.bad_cuts_left);
    if (piece.decode)
        decode_items(sorter, piece.to, (span){0, piece.count});
}

static void sort_piece(const sorter *sorter, team team, piece piece) {
    word pivot = 0;
    if (is_stable(sorter)) {
        sort_stably(sorter, team, piece);
    } else if (team.size == 1 || piece.count < (size_t)team.size * SHORTEST_SHARE) {
        if (team.rank == 0)
            sort_alone(sorter, piece);
    } else if (piece.low == piece.high) {
        deliver(sorter, &piece, team_share(team, piece.count));
    } else if (piece.bad_cuts_left == 0 || !piece.spare) {
        sort_by_splitters(sorter, team, &piece);
    } else if (!sort_by_sample(sorter, team, &piece, &pivot)) {
        pivot -= pivot == piece.high;
        const size_t lower = partition_together(sorter, team, piece.from, piece.count, pivot);
        piece.bad_cuts_left--;
        sort_piece(sorter, team, piece_within(piece, 0, lower, piece.low, pivot));
        sort_piece(sorter, team, piece_within(piece, lower, piece.count, pivot + 1, piece.high));
    }
}

static void sort_bounded(const sorter *sorter, void *from, void *to, size_t count, uint64_t high,
                         bool even) {
    piece whole = piece_new(from, from == to ? NULL : to, to, count);
    whole.high = (word)high;
    whole.even = even || count > sorter->tuning->sort.sample_from;
    sort_alone(sorter, whole);
}

#endif
