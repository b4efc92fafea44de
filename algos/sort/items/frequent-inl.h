/* Sorts keys among which a few values prevail: counts those, sorts the rest, and weaves the two. */
#ifndef ALGOS_SORT_ITEMS_FREQUENT_INL_H
#define ALGOS_SORT_ITEMS_FREQUENT_INL_H

#include "algos/sort/items/glimpse-inl.h"

/* With no more than this among eight keys, those are most of a piece. */
enum { FEW_OF_EIGHT = 3 };

ALWAYS_INLINE bool can_tally(team team, const piece *piece) {
    return !PAIRS && (team.size == 1 || piece->spare);
}

static size_t count_below(const item *sorted, size_t count, word key) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = (low + count) / 2;
        if (key_of(sorted[middle]) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* `ends` has the running total of the tallied keys. Works from the top down, so that the rare keys
 * may lie at the front of the piece's own output. */
static void weave(const sorter *sorter, const piece *whole, span share, const key_tally *tally,
                  const uint32_t *ends, const item *rare, size_t rare_count) {
    for (uint32_t k = tally->distinct + 1; k-- > 0;) {
        const size_t tallied = k ? ends[k - 1] : 0;
        const size_t first = k ? count_below(rare, rare_count, (word)tally->keys[k - 1]) : 0;
        const span moved = span_overlap(share, (span){first + tallied, rare_count + tallied});
        if (moved.begin < moved.end) {
            memmove(whole->to + moved.begin, rare + moved.begin - tallied,
                    (moved.end - moved.begin) * sizeof *rare);
            if (whole->decode)
                decode_items(sorter, whole->to, moved);
        }
        const span run =
            span_overlap(share, (span){first + (k > 1 ? ends[k - 2] : 0), first + tallied});
        if (run.begin < run.end)
            deliver_run(sorter, whole, run, (word)tally->keys[k - 1]);
        rare_count = first;
    }
}

/* A team's members have each kept some rare keys, which this brings together in the spare. */
static NEVER_INLINE piece gather_rare(team team, const piece *whole, size_t kept,
                                      const key_tally *tally, uint32_t *ends) {
    uint32_t counts[1 + SORT_MAX_TALLIED];
    counts[0] = (uint32_t)kept;
    memcpy(counts + 1, tally->counts, tally->distinct * sizeof *counts);
    team_place(team, 1 + tally->distinct, counts, ends);
    for (uint32_t k = 1; k <= tally->distinct; k++)
        ends[k] -= ends[0];
    const piece rare = piece_moved(piece_within(*whole, 0, ends[0], whole->low, whole->high));
    memcpy(rare.from + (kept ? counts[0] : 0), whole->from + team_share(team, whole->count).begin,
           kept * sizeof(item));
    team_wait(team);
    return rare;
}

/* The tally's keys are encoded. If the piece's own are not, only the rare ones will be. */
static void sort_by_tally(const sorter *sorter, team team, const piece *whole, key_tally *tally,
                          bool is_encoded) {
    const span share = team_share(team, whole->count);
    for (uint32_t k = 0; !is_encoded && k < tally->distinct; k++)
        tally->keys[k] = (word)key_decoded(&sorter->map, tally->keys[k]);
    const size_t kept =
        sorter->tier->tally(whole->from + share.begin, share.end - share.begin, tally);
    uint32_t ends[1 + SORT_MAX_TALLIED];
    for (uint32_t k = 0, total = 0; k < tally->distinct; k++) {
        ends[k + 1] = total += tally->counts[k];
        if (!is_encoded)
            tally->keys[k] = (word)key_encoded(&sorter->map, tally->keys[k]);
    }
    piece rare = team.size > 1 ? gather_rare(team, whole, kept, tally, ends)
                               : piece_within(*whole, 0, kept, whole->low, whole->high);
    rare.to = rare.from;
    if (team.size == 1 && rare.count <= SORT_TINY) {
        for (size_t i = 0; !is_encoded && i < rare.count; i++)
            rare.to[i] = with_key(rare.to[i], ENCODE_WORDS(key_of(rare.to[i]), &sorter->map));
        sort_tiny(rare.to, rare.to, rare.count);
    } else if (rare.count > 0) {
        if (!is_encoded)
            encode_piece(sorter, team, &rare);
        rare.decode = false;
        rare.even =
            tally->distinct == 1; /* several frequent keys are often the head of a skewed law */
        rare.bad_cuts_left -= rare.bad_cuts_left > 0;
        sort_piece(sorter, team, rare);
        team_wait(team);
    }
    const bool is_in_place =
        tally->distinct == 1 && whole->from == whole->to && !(is_encoded && whole->decode);
    if (is_in_place && rare.count == 0)
        return;
    const bool is_mostly_written =
        is_in_place && team.size == 1 && kept + 2 * (size_t)SORT_TALLY_MARGIN < whole->count / 2;
    if (!is_mostly_written) {
        weave(sorter, whole, share, tally, ends + 1, rare.to, rare.count);
        return;
    }
    weave(sorter, whole, (span){whole->count - kept - SORT_TALLY_MARGIN, whole->count}, tally,
          ends + 1, rare.to, kept);
    weave(sorter, whole, (span){0, kept + SORT_TALLY_MARGIN}, tally, ends + 1, rare.to, kept);
}

static NEVER_INLINE void sort_by_tally_of_eight(const sorter *sorter, team team, const piece *whole,
                                                const item keys[SORT_TINY], bool is_encoded) {
    key_tally tally;
    uint32_t last = 0;
    tally.keys[0] = (word)keys[0];
    UNROLL
    for (size_t i = 1; i < SORT_TINY; i++)
        tally.keys[last += keys[i] != keys[i - 1]] = (word)keys[i];
    tally.distinct = last + 1;
    /* Beside a key that came seven times, another is more likely to be one of many rare ones. */
    if (keys[0] == keys[SORT_TINY - 2] || keys[1] == keys[SORT_TINY - 1]) {
        tally.keys[0] = (word)keys[1];
        tally.distinct = 1;
    }
    sort_by_tally(sorter, team, whole, &tally, is_encoded);
}

#endif
