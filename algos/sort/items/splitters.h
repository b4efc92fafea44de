/* A team's partition: a sample sort. Each member partitions its own share by the same splitters and
 * copies the parts to their buckets. A frequent key gets a bucket to itself. */
#ifndef ALGOS_SORT_ITEMS_SPLITTERS_H
#define ALGOS_SORT_ITEMS_SPLITTERS_H

#include "algos/sort/items/radix_pass.h"
#include "algos/sort/items/sample.h"

enum {
    SPLITTER_SAMPLE = 8192, /* one member sorts it while the others wait */
    /* More buckets even out the shares, but each doubling is a pass before any can be sorted. */
    FEWEST_BUCKETS_EACH = 4,
    MOST_BUCKETS_EACH = 32,
};

/* Returns how many buckets there are, which is under twice the number wanted. */
static uint32_t choose_splitters(const sorter *sorter, team team, const piece *whole,
                                 uint32_t wanted, word *highs) {
    const uint32_t spacing =
        (uint32_t)max_size(min_size(SPLITTER_SAMPLE, whole->count / 256) / wanted, 2);
    const uint32_t size = wanted * spacing;
    item *drawn = whole->spare;
    const span share = team_share(team, size);
    for (size_t i = share.begin; i < share.end; i++)
        drawn[i] = whole->from[sample_place((uint32_t)i, whole->count / size)];
    team_wait(team);
    if (team.rank == 0)
        sort_piece(sorter, piece_new(drawn, NULL, drawn, size));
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
    if (highs[count - 1] < whole->high)
        highs[count++] = whole->high;
    return count;
}

static void partition_by_splitters(const sorter *sorter, item *items, size_t count,
                                   const word *highs, uint32_t *counts, uint32_t buckets) {
    if (buckets == 1) {
        *counts = (uint32_t)count;
        return;
    }
    const uint32_t half = buckets / 2;
    size_t lower = 0;
    if (count > sorter->narrow->network_max) {
        lower = partition_items(sorter, items, items, count, highs[half - 1]);
    } else {
        sort_short(sorter, items, count);
        while (lower < count && key_of(items[lower]) <= highs[half - 1])
            lower++;
    }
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

static NEVER_INLINE void sort_by_splitters(const sorter *sorter, team team, const piece *whole) {
    const size_t each = min_size(max_size(team.size, FEWEST_BUCKETS_EACH), MOST_BUCKETS_EACH);
    const uint32_t wanted = (uint32_t)min_size(team.size * each, SORT_BUCKETS / 2);
    word highs[2 * wanted];
    uint32_t ends[2 * wanted];
    const uint32_t buckets = choose_splitters(sorter, team, whole, wanted, highs);
    gather_buckets(sorter, team, whole, highs, buckets, ends);
    const piece gathered = piece_moved(*whole);
    sort_buckets(sorter, team, &gathered, (bucket_list){buckets, ends, highs});
}

#endif
