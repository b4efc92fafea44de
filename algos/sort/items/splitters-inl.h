/* A team's partition: a sample sort. Each member partitions its own share by the same splitters and
 * copies the parts to their buckets; without scratch, the team partitions in place instead. A
 * frequent key gets a bucket to itself. */
#ifndef ALGOS_SORT_ITEMS_SPLITTERS_INL_H
#define ALGOS_SORT_ITEMS_SPLITTERS_INL_H

#include "algos/sort/items/radix_pass-inl.h"
#include "algos/sort/items/sample-inl.h"
#include "algos/sort/items/team_partition-inl.h"

enum {
    SPLITTER_SAMPLE = 8192, /* one member sorts it while the others wait */
    /* More buckets even out the shares, but each doubling is a pass before any can be sorted. */
    FEWEST_BUCKETS_EACH = 4,
    MOST_BUCKETS_EACH = 32,
};

/* Returns how many buckets there are, which is under twice the number wanted. */
static uint32_t choose_splitters(const sorter *sorter, team team, const piece *whole,
                                 uint32_t wanted, word *highs) {
    const size_t room = (size_t)team.size * SORT_BUCKETS * sizeof *team.rows / sizeof(item);
    const uint32_t spacing = (uint32_t)max_size(
        min_size(min_size(SPLITTER_SAMPLE, room), whole->count / 256) / wanted, 2);
    const uint32_t size = wanted * spacing;
    item *drawn = (item *)team.rows;
    const span share = team_share(team, size);
    for (size_t i = share.begin; i < share.end; i++)
        drawn[i] = whole->from[sample_place((uint32_t)i, whole->count / size)];
    team_wait(team);
    if (team.rank == 0)
        sort_piece(sorter, ALONE, piece_new(drawn, NULL, drawn, size));
    team_wait(team);
    uint32_t count = 0;
    for (uint32_t i = spacing; i < size; i += spacing) {
        const word key = key_of(drawn[i]);
        if (count > 0 && key == highs[count - 1])
            continue;
        const bool frequent =
            key == key_of(drawn[i - spacing / 2]) || key == key_of(drawn[i + spacing / 2]);
        if (frequent && key > (count ? highs[count - 1] + 1 : whole->low))
            highs[count++] = key - 1;
        highs[count++] = key;
    }
    if (count == 0 || highs[count - 1] < whole->high)
        highs[count++] = whole->high;
    team_wait(team);
    return count;
}

static void partition_by_splitters(const sorter *sorter, item *items, size_t count,
                                   const word *highs, uint32_t *counts, uint32_t buckets) {
    if (buckets == 1) {
        *counts = (uint32_t)count;
        return;
    }
    const uint32_t half = buckets / 2;
    const size_t lower = partition_any_length(sorter, items, count, highs[half - 1]);
    partition_by_splitters(sorter, items, lower, highs, counts, half);
    partition_by_splitters(sorter, items + lower, count - lower, highs + half, counts + half,
                           buckets - half);
}

static NEVER_INLINE void gather_buckets(const sorter *sorter, team team, const piece *whole,
                                        const word *highs, uint32_t buckets, uint32_t *ends) {
    const span share = team_share(team, whole->count);
    item *next = whole->from + share.begin;
    uint32_t counts[SORT_BUCKETS];
    uint32_t places[SORT_BUCKETS];
    partition_by_splitters(sorter, next, share.end - share.begin, highs, counts, buckets);
    memcpy(places, counts, buckets * sizeof *counts);
    team_place(team, buckets, places, ends);
    for (uint32_t bucket = 0; team_has_work_for_me(team) && bucket < buckets;
         next += counts[bucket++])
        memcpy(whole->spare + places[bucket], next, counts[bucket] * sizeof *next);
    team_wait(team);
}

static void split_in_place(const sorter *sorter, team team, item *items, span range,
                           const word *highs, uint32_t *ends, uint32_t buckets) {
    if (buckets == 1) {
        *ends = (uint32_t)range.end;
        return;
    }
    const uint32_t half = buckets / 2;
    const size_t cut = range.begin + partition_together(sorter, team, items + range.begin,
                                                        range.end - range.begin, highs[half - 1]);
    split_in_place(sorter, team, items, (span){range.begin, cut}, highs, ends, half);
    split_in_place(sorter, team, items, (span){cut, range.end}, highs + half, ends + half,
                   buckets - half);
}

static NEVER_INLINE void sort_by_splitters(const sorter *sorter, team team, const piece *whole) {
    /* In place, every bucket costs two barriers. */
    const size_t each = whole->spare
                            ? min_size(max_size(team.size, FEWEST_BUCKETS_EACH), MOST_BUCKETS_EACH)
                            : FEWEST_BUCKETS_EACH;
    const uint32_t wanted = (uint32_t)min_size(team.size * each, SORT_BUCKETS / 2);
    word highs[2 * wanted];
    uint32_t ends[2 * wanted];
    const uint32_t buckets = choose_splitters(sorter, team, whole, wanted, highs);
    if (whole->spare)
        gather_buckets(sorter, team, whole, highs, buckets, ends);
    else
        split_in_place(sorter, team, whole->from, (span){0, whole->count}, highs, ends, buckets);
    const piece gathered = whole->spare ? piece_moved(*whole) : *whole;
    sort_buckets(sorter, team, &gathered, (bucket_list){buckets, ends, highs});
}

#endif
