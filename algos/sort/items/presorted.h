/* The way into the hybrid sort: it starts the team, and looks for order that is there already. */
#ifndef ALGOS_SORT_ITEMS_PRESORTED_H
#define ALGOS_SORT_ITEMS_PRESORTED_H

#include "algos/runtime/float_state.h"
#include "algos/sort/items/hybrid.h"
#include "algos/sort/items/merge.h"

enum { GLANCE = 16 }; /* most input is out of order within this many items */

static size_t ordered_prefix_together(const sorter *sorter, team team, const piece *whole,
                                      bool descending) {
    const span share = team_share(team, whole->count - 1);
    const size_t length = share.end - share.begin + 1;
    const size_t ordered = ordered_prefix(sorter, whole->from + share.begin, length, descending);
    return team_min(team, ordered == length ? whole->count : share.begin + ordered);
}

/* Sorts the items after an ordered prefix, and merges the two. */
static void sort_tail(const sorter *sorter, team team, const piece *whole, size_t prefix) {
    piece tail = piece_within(*whole, prefix, whole->count, whole->low, whole->high);
    tail.decode = false;
    sort_together(sorter, team, tail);
    team_wait(team);
    const span share = team_share(team, whole->count);
    memcpy(whole->spare + share.begin, whole->from + share.begin,
           (share.end - share.begin) * sizeof(item));
    team_wait(team);
    merge(whole->spare, whole->to, (span){0, whole->count}, prefix, share);
    deliver(sorter, whole, share);
}

/* False if too little of the piece is in order. Every member comes to the same answer. */
static bool sort_if_ordered(const sorter *sorter, team team, const piece *whole) {
    const size_t count = whole->count;
    const word first = key_of(whole->from[0]);
    const word middle = key_of(whole->from[count / 2]);
    const bool descending = first > middle;
    /* With these two equal, ordered input is half one key, which the sample finds faster. */
    const bool likely =
        first != middle && ordered_prefix(sorter, whole->from, GLANCE, descending) == GLANCE;
    const size_t prefix = likely ? ordered_prefix_together(sorter, team, whole, descending) : 0;
    if (prefix < count && (prefix < count / 4 * 3 || !whole->spare))
        return false;
    if (descending) {
        reverse_items(whole->from, prefix, team_share(team, prefix / 2));
        team_wait(team);
    }
    if (prefix < count)
        sort_tail(sorter, team, whole, prefix);
    else
        deliver(sorter, whole, team_share(team, count));
    return true;
}

static NEVER_INLINE void sort_as_member(const sorter *sorter, team team, piece whole) {
    if (whole.decode) {
        const span share = team_share(team, whole.count);
        sorter->tier->encode(whole.from + share.begin, share.end - share.begin, PAIRS,
                             &sorter->map);
        team_wait(team);
    }
    if (sort_if_ordered(sorter, team, &whole))
        return;
    if (whole.count <= sorter->tuning->sort.sample_from) {
        if (sort_if_few_keys(sorter, team, &whole))
            return;
        tighten_bounds(sorter, team, &whole);
        whole.even = fabs(share_below(sorter, &whole, ninther(&whole)) - 0.5) < 0.3;
    }
    sort_together(sorter, team, whole);
}

/* The same bits throughout need neither encoding nor a sample. */
static bool is_one_key(const sorter *sorter, const item *items, size_t count) {
    return key_of(items[0]) == key_of(items[count / 2]) &&
           key_of(items[0]) == key_of(items[count - 1]) && all_equal(sorter, items, count);
}

/* Below the length at which any input repays a team, only laborious input does: it is out of order,
 * and its keys seldom repeat. Repeats save pairs less work. Neither test needs encoded keys. */
static NEVER_INLINE bool repays_team(const sorter *sorter, const piece *whole) {
    if (whole->count >= sorter->tuning->sort.team_from)
        return true;
    if ((float)whole->count * vectors_per_item(sorter) < sorter->tuning->sort.team_from_vectors ||
        ordered_prefix(sorter, whole->from, GLANCE, false) == GLANCE ||
        ordered_prefix(sorter, whole->from, GLANCE, true) == GLANCE)
        return false;
    sample taken;
    key_tally tally;
    return sample_piece(sorter, whole, &taken, &tally).share < (PAIRS ? 0.5F : 0.1F);
}

static NEVER_INLINE void sort_long(const sorter *sorter, void *items, size_t count) {
    piece whole = piece_new(items, sorter->scratch, items, count);
    whole.decode = !key_is_unsigned(sorter->problem.type);
    const uint32_t wanted = sorter_threads(sorter, count);
    if (wanted == 1 || !repays_team(sorter, &whole)) {
        if (!is_one_key(sorter, items, count))
            sort_as_member(sorter, ALONE, whole);
        return;
    }
#pragma omp parallel num_threads(sorter->threads)
    {
        const team team = team_join(wanted, sorter->counts);
        const struct sorter own =
            sorter_share(sorter, team_has_work_for_me(team) ? team.rank : 0, 0);
        const float_state members = float_state_hold();
        sort_as_member(&own, team, whole);
        float_state_restore(&members);
    }
}

static void sort_hybrid(const sorter *sorter, void *items, size_t count) {
    if (count > sorter->narrow->network_max) {
        /* Estimates from loose bounds meet infinities and NaNs, even where the keys have none. */
        const float_state callers = float_state_hold();
        sort_long(sorter, items, count);
        float_state_restore(&callers);
    } else if (key_is_unsigned(sorter->problem.type)) {
        sort_short(sorter, items, count);
    } else {
        sorter->tier->encode(items, count, PAIRS, &sorter->map);
        sort_short(sorter, items, count);
        decode_items(sorter, items, (span){0, count});
    }
}

#endif
