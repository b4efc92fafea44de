/* A team's partition in place. Each member partitions its own share, and all then swap the items
 * that lie on the wrong side of where the two parts will meet. */
#ifndef ALGOS_SORT_ITEMS_TEAM_PARTITION_INL_H
#define ALGOS_SORT_ITEMS_TEAM_PARTITION_INL_H

#include "algos/sort/items/piece-inl.h"

typedef struct {
    team team;
    size_t count, lower;
} partitioned_shares;

/* A member's upper items that lie before the meeting point, or its lower items that lie after. */
static span strays_of(const partitioned_shares *shares, uint32_t rank, bool upper) {
    const span share = span_share(shares->count, CACHE_LINE, rank, shares->team.size);
    const size_t cut = share.begin + *team_row(shares->team, rank);
    const span strays =
        upper ? span_overlap((span){cut, share.end}, (span){0, shares->lower})
              : span_overlap((span){share.begin, cut}, (span){shares->lower, shares->count});
    return (span){strays.begin, max_size(strays.begin, strays.end)};
}

/* The run of strays that starts with number `index` among all of its kind. */
static span strays_from(const partitioned_shares *shares, size_t index, bool upper) {
    for (uint32_t rank = 0;; rank++) {
        const span strays = strays_of(shares, rank, upper);
        if (index < strays.end - strays.begin)
            return (span){strays.begin + index, strays.end};
        index -= strays.end - strays.begin;
    }
}

/* This and the next return how many items have keys up to `pivot`. */
static size_t partition_any_length(const sorter *sorter, item *items, size_t count, word pivot) {
    if (count > sorter->narrow->network_max)
        return partition_items(sorter, items, items, count, pivot);
    sort_short(sorter, items, count);
    size_t lower = 0;
    while (lower < count && key_of(items[lower]) <= pivot)
        lower++;
    return lower;
}

static size_t partition_together(const sorter *sorter, team team, item *items, size_t count,
                                 word pivot) {
    const span share = team_share(team, count);
    if (team_has_work_for_me(team))
        *team_row(team, team.rank) = (uint32_t)partition_any_length(sorter, items + share.begin,
                                                                    share.end - share.begin, pivot);
    team_wait(team);
    partitioned_shares shares = {team, count, 0};
    for (uint32_t rank = 0; rank < team.size; rank++)
        shares.lower += *team_row(team, rank);
    size_t strays = 0;
    for (uint32_t rank = 0; rank < team.size; rank++)
        strays += strays_of(&shares, rank, true).end - strays_of(&shares, rank, true).begin;
    for (span own = team_share(team, strays); own.begin < own.end;) {
        const span a = strays_from(&shares, own.begin, true);
        const span b = strays_from(&shares, own.begin, false);
        const size_t run =
            min_size(min_size(a.end - a.begin, b.end - b.begin), own.end - own.begin);
        for (size_t i = 0; i < run; i++)
            swap_items(items + a.begin + i, items + b.begin + i);
        own.begin += run;
    }
    team_wait(team);
    return shares.lower;
}

#endif
