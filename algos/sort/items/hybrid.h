/* The hybrid sort. A sample of each long piece decides between a vector partition and a radix pass,
 * by the rule in cost.h, and sorting networks finish the leaves. Pieces carry bounds on their keys,
 * so one that holds a single key ends at once, and 64-bit keys narrow as soon as they can. */
#ifndef ALGOS_SORT_ITEMS_HYBRID_H
#define ALGOS_SORT_ITEMS_HYBRID_H

#include "algos/sort/items/cost.h"
#include "algos/sort/items/frequent.h"
#include "algos/sort/items/splitters.h"

/* Keys with less room than this between them are likely to repeat, which overflows bins. */
enum { SPARSE_BITS = 2 };

/* The halved keys leave room for their own spare. */
static NEVER_INLINE void sort_narrowed(const sorter *wide, const piece *piece) {
    sorter narrow = *wide;
    narrow.tier = wide->narrow;
    narrow.map = key_map_of(KEY_U32);
    uint32_t *distances = (uint32_t *)piece->from;
    wide->tier->narrow(piece->from, piece->count, piece->low);
    sort_keys_32.sort_apart(&narrow, distances, distances + piece->count, piece->count,
                            piece->high - piece->low);
    wide->tier->widen(distances + piece->count, piece->to, piece->count, piece->low);
    if (piece->decode)
        decode_items(wide, piece->to, (span){0, piece->count});
}

/* Finding the true bounds takes a pass. It pays if they may be far closer, or allow a digit. */
static bool bounds_seem_loose(const piece *piece, const sample *taken) {
    const word first = taken->keys[0];
    const word last = taken->keys[taken->size - 1];
    const word width = piece->high - piece->low;
    return last - first <= width / 64 ||
           (last - first < width / 4 * 3 && !piece->clumped && spreads_evenly(taken, first, last));
}

/* Sorts a piece, unless a partition is its cheapest step. Then it gives a pivot and returns false.
 */
static NEVER_INLINE bool sort_by_sample(const sorter *sorter, team team, piece *piece,
                                        word *pivot) {
    sample taken;
    take_sample(sorter, piece, &taken);
    team_wait(team);
    key_tally tally;
    const repeats found = find_repeats(&taken, &tally);
    piece->clumped |=
        found.distinct > 1 || (piece->high - piece->low) >> SPARSE_BITS < piece->count;
    piece->even = piece->even && !piece->clumped && spreads_evenly(&taken, piece->low, piece->high);
    step step = cheapest_step(sorter, team, piece, found);
    if ((step == STEP_PARTITION || found.bits < 0.01F) && bounds_seem_loose(piece, &taken)) {
        tighten_bounds(sorter, team, piece);
        if (piece->low == piece->high) {
            deliver(sorter, piece, team_share(team, piece->count));
            return true;
        }
        piece->clumped |= (piece->high - piece->low) >> SPARSE_BITS < piece->count;
        piece->even = spreads_evenly(&taken, piece->low, piece->high);
        step = cheapest_step(sorter, team, piece, found);
    }
    *pivot = sample_pivot(&taken);
    switch (step) {
    case STEP_TALLY:
        sort_by_tally(sorter, team, piece, &tally);
        return true;
    case STEP_COUNT:
        sort_by_counting(sorter, team, piece);
        return true;
    case STEP_NARROW:
        sort_narrowed(sorter, piece);
        return true;
    case STEP_BINS:
        piece->clumped = !sort_through_bins(sorter, piece);
        return !piece->clumped;
    case STEP_RADIX:
        piece->clumped =
            !sort_by_radix_pass(sorter, team, piece, radix_buckets(sorter, team, piece));
        return !piece->clumped;
    default:
        return false;
    }
}

static void sort_piece(const sorter *sorter, piece piece) {
    const tuning *tuning = sorter->tuning;
    while (piece.count > tuning->sort_sample_from && piece.low < piece.high) {
        /* Keys are decoded by the longest piece that is still in the cache when it is done. */
        if (piece.decode && piece.count * sizeof(item) <= tuning->l2_bytes / 4) {
            piece.decode = false;
            sort_piece(sorter, piece);
            decode_items(sorter, piece.to, (span){0, piece.count});
            return;
        }
        word pivot = middle_of_bounds(&piece);
        if (piece.patience > 0 && sort_by_sample(sorter, ALONE, &piece, &pivot))
            return;
        sort_piece(sorter, split_piece(sorter, &piece, pivot));
    }
    if (can_narrow(&piece) && piece.low < piece.high && piece.count > SORT_TINY) {
        sort_narrowed(sorter, &piece);
        return;
    }
    quicksort(sorter, piece.from, piece.to, piece.count, piece.low, piece.high, piece.even,
              piece.patience);
    if (piece.decode)
        decode_items(sorter, piece.to, (span){0, piece.count});
}

static void sort_together(const sorter *sorter, team team, piece piece) {
    word pivot = 0;
    if (team.size == 1 ||
        piece.count < (size_t)team.size * sorter->tuning->sort_items_per_thread / 8) {
        if (team.rank == 0)
            sort_piece(sorter, piece);
    } else if (piece.patience == 0 || !sort_by_sample(sorter, team, &piece, &pivot)) {
        sort_by_splitters(sorter, team, &piece);
    }
}

static void sort_apart(const sorter *sorter, void *from, void *to, size_t count, uint64_t high) {
    piece whole = piece_new(from, to, to, count);
    whole.high = (word)high;
    whole.even = count > sorter->tuning->sort_sample_from;
    sort_piece(sorter, whole);
}

#endif
