/* Sorts keys among which a few values prevail: counts those, sorts the rest, and weaves the two. */
#ifndef ALGOS_SORT_ITEMS_FREQUENT_INL_H
#define ALGOS_SORT_ITEMS_FREQUENT_INL_H

#include "algos/sort/items/piece-inl.h"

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

static void sort_by_tally(const sorter *sorter, team team, const piece *whole, key_tally *tally) {
    const span share = team_share(team, whole->count);
    const uint32_t distinct = tally->distinct;
    uint32_t counts[1 + SORT_MAX_TALLIED];
    uint32_t ends[1 + SORT_MAX_TALLIED];
    const size_t kept =
        sorter->tier->tally(whole->from + share.begin, share.end - share.begin, tally);
    counts[0] = (uint32_t)kept;
    memcpy(counts + 1, tally->counts, distinct * sizeof *counts);
    team_place(team, 1 + distinct, counts, ends);
    for (uint32_t k = 1; k <= distinct; k++)
        ends[k] -= ends[0];

    piece rare = piece_within(*whole, 0, ends[0], whole->low, whole->high);
    if (team.size > 1) {
        rare = piece_moved(rare);
        memcpy(rare.from + (kept ? counts[0] : 0), whole->from + share.begin, kept * sizeof(item));
        team_wait(team);
    }
    rare.to = rare.from;
    rare.decode = rare.even = false;
    rare.bad_cuts_left--;
    sort_piece(sorter, team, rare);
    team_wait(team);
    weave(sorter, whole, share, tally, ends + 1, rare.to, rare.count);
}

#endif
