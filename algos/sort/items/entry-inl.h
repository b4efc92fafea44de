/* The way into the hybrid sort: it starts the team, and looks for order that is there already. */
#ifndef ALGOS_SORT_ITEMS_ENTRY_INL_H
#define ALGOS_SORT_ITEMS_ENTRY_INL_H

#include "algos/runtime/float_state.h"
#include "algos/sort/items/hybrid-inl.h"
#include "algos/sort/items/merge-inl.h"

enum {
    GLANCE = 16,      /* most input is out of order within this many items */
    LONGEST_TAIL = 8, /* a divisor; inserting more items costs more than sorting them all */
};

/* How the input starts. Every member comes to the same answer. */
typedef struct {
    size_t prefix; /* the items that are in order */
    bool descending;
} given_order;

ALWAYS_INLINE size_t unencoded_prefix(const sorter *sorter, const item *items, size_t count,
                                      bool descending) {
    return sorter->tier->ordered_prefix(items, count, PAIRS, descending, scan_ahead(sorter, count),
                                        sorter_map(sorter));
}

ALWAYS_INLINE word encoded_key(const sorter *sorter, item next) {
    return ENCODE_WORDS(key_of(next), &sorter->map);
}

static given_order find_order(const sorter *sorter, team team, const piece *whole) {
    const size_t count = whole->count;
    const word first = encoded_key(sorter, whole->from[0]);
    const word middle = encoded_key(sorter, whole->from[count / 2]);
    const word later = encoded_key(sorter, whole->from[count - count / 4]);
    const bool descending =
        first > (first == middle ? encoded_key(sorter, whole->from[count - 1]) : middle);
    if ((descending ? later > middle : later < middle) ||
        unencoded_prefix(sorter, whole->from, GLANCE, descending) < GLANCE)
        return (given_order){0, false};
    const span share = team_share(team, count - 1);
    const size_t length = share.end - share.begin + 1;
    const size_t ordered = unencoded_prefix(sorter, whole->from + share.begin, length, descending);
    return (given_order){team_min(team, ordered == length ? count : share.begin + ordered),
                         descending};
}

/* A stable sort first reverses each run of equal keys, so that they end up as they were. */
static void reverse_prefix(const sorter *sorter, team team, item *items, size_t count) {
    team_wait(team);
    for (size_t first = 0; is_stable(sorter) && team.rank == 0 && first + 1 < count; first++) {
        if (__builtin_expect(key_of(items[first]) != key_of(items[first + 1]), 1))
            continue;
        size_t end = first + 1;
        while (end < count && key_of(items[end]) == key_of(items[first]))
            end++;
        for (size_t low = first, high = end - 1; low < high; low++, high--)
            swap_items(&items[low], &items[high]);
        first = end - 1;
    }
    team_wait(team);
    reverse_items(items, count, team_share(team, count / 2));
    team_wait(team);
}

/* Sorts the items after an ordered prefix, and merges the two. */
static void sort_tail(const sorter *sorter, team team, const piece *whole, size_t prefix) {
    piece tail = piece_within(*whole, prefix, whole->count, whole->low, whole->high);
    tail.decode = false;
    tighten_bounds(sorter, team, &tail);
    sort_piece(sorter, team, tail);
    team_wait(team);
    if (team.rank == 0) {
        memcpy(whole->spare, tail.to, tail.count * sizeof(item));
        insert_sorted(whole->to, prefix, whole->spare, tail.count);
    }
    team_wait(team);
    deliver(sorter, whole, team_share(team, whole->count));
}

/* Signed keys and floats that are none of them negative need no encoding. Finding that out gives
 * their bounds. */
static bool are_never_negative(const sorter *sorter, team team, piece *whole) {
    word bits = 0;
    UNROLL
    for (size_t i = 0; i < GLANCE / 2; i++)
        bits |= key_of(whole->from[i * (whole->count / (GLANCE / 2))]);
    team_wait(team);
    if (sorter->map.reversal || bits & sorter->map.sign)
        return false;
    tighten_bounds(sorter, team, whole);
    return whole->high < sorter->map.sign;
}

/* Input in which a few keys prevail is counted as it is. False if it is left as it was. */
ALWAYS_INLINE bool sort_if_few_keys(const sorter *sorter, team team, const piece *whole) {
    item eight[SORT_TINY];
    draw_eight(whole, sorter->map, eight);
    const uint32_t distinct = distinct_of_eight(eight);
    if (distinct > FEW_OF_EIGHT || !can_tally(team, whole))
        return false;
    team_wait(team);
    piece counted = *whole;
    counted.decode = sorter_map(sorter) != NULL;
    sort_by_tally_of_eight(sorter, team, &counted, eight, !counted.decode);
    return true;
}

ALWAYS_INLINE bool is_nearly_whole(given_order order, size_t count) {
    return order.prefix >= count - count / LONGEST_TAIL;
}

/* `known` is NULL unless the order has been found already. */
static NEVER_INLINE void sort_as_member(const sorter *given, team team, piece whole,
                                        const given_order *known) {
    if (!PAIRS && sort_if_few_keys(given, team, &whole))
        return;
    const given_order order = known ? *known : find_order(given, team, &whole);
    const bool merges = is_nearly_whole(order, whole.count) && whole.spare;
    if (order.descending && (merges || order.prefix == whole.count))
        reverse_prefix(given, team, whole.from, order.prefix);
    if (order.prefix == whole.count)
        return;

    const sorter *sorter = given;
    struct sorter unmapped;
    const bool is_short = whole.count <= sorter->tuning->sort.sample_from;
    if (sorter_map(sorter) && are_never_negative(sorter, team, &whole)) {
        unmapped = *given;
        /* The magnitude still says that the keys are floats, whose values guide the pivots. */
        unmapped.map = (key_map){.magnitude = given->map.magnitude};
        sorter = &unmapped;
    } else if (sorter_map(sorter)) {
        encode_piece(sorter, team, &whole);
    } else if (is_short || is_stable(sorter)) {
        tighten_bounds(sorter, team, &whole);
    }
    if (merges) {
        sort_tail(sorter, team, &whole, order.prefix);
        return;
    }
    if (is_short) {
        if (sort_if_keys_recur(sorter, team, &whole))
            return;
        whole.even =
            fabs(share_below(sorter, &whole, ninther(whole.from, whole.count)) - 0.5) < 0.3;
        team_wait(team);
    }
    sort_piece(sorter, team, whole);
}

ALWAYS_INLINE bool scans_alone(const sorter *sorter, size_t count) {
    return sorter->threads == 1 || count * sizeof(item) < sorter->tuning->sort.team_scan_from_bytes;
}

ALWAYS_INLINE bool is_one_key(const sorter *sorter, const item *items, size_t count) {
    return key_of(items[0]) == key_of(items[count / 2]) &&
           key_of(items[0]) == key_of(items[count - 1]) && scans_alone(sorter, count) &&
           all_equal(sorter, items, count);
}

/* Whether the input will take enough work. A sample needs no encoded keys to show their repeats,
 * which save pairs less work than keys alone. */
static NEVER_INLINE bool repays_team(const sorter *sorter, const piece *whole) {
    const sort_tuning *tuning = &sorter->tuning->sort;
    const size_t count = whole->count;
    if (!scans_alone(sorter, count))
        return true;
    if (count < tuning->team_from &&
        (float)count * vectors_per_item(sorter) < tuning->team_from_vectors)
        return false;
    sample taken;
    key_tally tally;
    const repeats found = sample_piece(sorter, whole, &taken, &tally);
    if (count < tuning->team_from)
        return found.share < (PAIRS ? 0.5F : 0.1F);
    const float untallied = PAIRS ? found.bits / 4 : 1 - found.share;
    return found.distinct > SORT_MAX_TALLIED || found.share < 0.5F ||
           (float)count * untallied >= (float)tuning->team_from;
}

static NEVER_INLINE void sort_long(const sorter *sorter, void *items, size_t count) {
    piece whole = piece_new(items, sorter->scratch, items, count);
    const uint32_t wanted = sorter_threads(sorter, count);
    const bool has_team = wanted > 1 && repays_team(sorter, &whole);
    const bool looks_first = has_team && scans_alone(sorter, count);
    const given_order order =
        looks_first ? find_order(sorter, ALONE, &whole) : (given_order){0, false};
    const given_order *known = looks_first ? &order : NULL;
    if (!has_team || is_nearly_whole(order, count)) {
        struct sorter alone;
        if (sorter->threads > 1)
            alone = sorter_alone(sorter, count);
        sort_as_member(sorter->threads > 1 ? &alone : sorter, ALONE, whole, known);
        return;
    }
#pragma omp parallel num_threads(sorter->threads)
    {
        const team team = team_join(wanted, sorter->counts);
        const struct sorter own =
            sorter_share(sorter, team_has_work_for_me(team) ? team.rank : 0, 0);
        const float_state members = float_state_hold();
        sort_as_member(&own, team, whole, known);
        float_state_restore(&members);
    }
}

static NEVER_INLINE void sort_one_leaf(const sorter *sorter, item *items, uint32_t count) {
    if (!is_stable(sorter) && !sorter_map(sorter)) {
        sort_short(sorter, items, count);
        return;
    }
    const key_range range = encode_items(sorter, items, count);
    if (is_stable(sorter) && count > SORT_TINY && count <= direct_max(sorter)) {
        number_items(sorter, items, count);
        sorter->wide->direct(items, items, count, NULL);
        restore_values(sorter, items, count);
    } else if (is_stable(sorter)) {
        sort_short_stably(sorter, &(piece){items, sorter->scratch, items, count,
                                           .low = (word)range.low, .high = (word)range.high});
    } else if (IS_WIDE && count > direct_max(sorter)) {
        sort_short_within(sorter, items, items, count, range);
    } else {
        sort_short(sorter, items, count);
    }
    if (sorter_map(sorter))
        decode_items(sorter, items, (span){0, count});
}

/* The longest networks cost more than a tally of a few keys. */
ALWAYS_INLINE bool suits_one_leaf(const sorter *sorter, const item *items, size_t count) {
    return count <= sorter->narrow->network_max &&
           (PAIRS || count <= max_size(sorter->tier->direct_max, 4 * (size_t)GLANCE) ||
            !keys_seem_to_repeat(items, count));
}

static void sort_hybrid(const sorter *sorter, void *items, size_t count) {
    if (!suits_one_leaf(sorter, items, count)) {
        if (is_one_key(sorter, items, count))
            return;
        /* Estimates from loose bounds meet infinities and NaNs, even where the keys have none. */
        const float_state callers = float_state_hold();
        sort_long(sorter, items, count);
        float_state_restore(&callers);
    } else if (count <= SORT_TINY && !is_stable(sorter)) {
        sort_tiny_unencoded(items, count, &sorter->map);
    } else if (!PAIRS && count <= sorter->tier->direct_max) {
        sorter->tier->direct(items, items, (uint32_t)count, sorter_map(sorter));
    } else {
        sort_one_leaf(sorter, items, (uint32_t)count);
    }
}

#endif
