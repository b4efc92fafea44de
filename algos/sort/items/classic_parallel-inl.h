/* The classic sorts in the parallel forms that GPUs use, on threads. */
#ifndef ALGOS_SORT_ITEMS_CLASSIC_PARALLEL_INL_H
#define ALGOS_SORT_ITEMS_CLASSIC_PARALLEL_INL_H

#include "algos/sort/items/merge-inl.h"
#include "algos/sort/items/textbook-inl.h"
#include "algos/sort/team.h"

enum {
    INSERTION_TILE = 32,
};

_Static_assert(CACHE_LINE % INSERTION_TILE == 0, "a share of a pass is whole tiles");

static bool transpose_pairs(item *items, span pairs) {
    word swapped = 0;
    for (size_t i = pairs.begin; i < pairs.end; i++) {
        const item a = items[2 * i];
        const item b = items[2 * i + 1];
        const bool swap = key_of(b) < key_of(a);
        items[2 * i] = swap ? b : a;
        items[2 * i + 1] = swap ? a : b;
        swapped |= swap;
    }
    return swapped != 0;
}

/* `last_swap` goes by the phase's parity, so that readers and writers never meet. */
static void transpose_together(team team, item *items, size_t count, size_t last_swap[2]) {
    for (size_t phase = 0, quiet = 0; phase < count && quiet < 2; phase++) {
        const size_t odd = phase % 2;
        if (transpose_pairs(items + odd, team_share(team, (count - odd) / 2)))
            __atomic_store_n(&last_swap[odd], phase + 1, __ATOMIC_RELAXED);
        team_wait(team);
        quiet = last_swap[odd] == phase + 1 ? 0 : quiet + 1;
    }
}

/* Odd-even transposition: up to n phases of n/2 comparisons, until two in a row swap nothing. */
static void bubble_parallel(const sorter *sorter, item *items, size_t count) {
    size_t last_swap[2] = {0, 0};
    const uint32_t wanted =
        threads_for(count, sorter->tuning->sort.phase_items_per_thread, sorter->threads);
    if (wanted == 1) {
        transpose_together(ALONE, items, count, last_swap);
        return;
    }
#pragma omp parallel num_threads(sorter->threads)
    transpose_together(team_join(wanted, NULL), items, count, last_swap);
}

static void merge_level(const item *from, item *to, size_t count, size_t width, span share) {
    for (size_t first = share.begin / (2 * width) * 2 * width; first < share.end;
         first += 2 * width) {
        const span runs = {first, min_size(first + 2 * width, count)};
        merge(from, to, runs, min_size(first + width, count),
              (span){max_size(runs.begin, share.begin), min_size(runs.end, share.end)});
    }
}

/* Insertion within tiles, then merges. */
static void insertion_parallel(const sorter *sorter, item *items, size_t count) {
    const uint32_t parts =
        threads_for(count, sorter->tuning->sort.phase_items_per_thread, sorter->threads);
    FOR_EACH_SHARE(sorter, parts, {
        const span share = pass_share(count, part, parts);
        for (size_t first = share.begin; first < share.end; first += INSERTION_TILE)
            insertion_sort(items + first, min_size(INSERTION_TILE, share.end - first));
    });
    item *from = items;
    item *to = sorter->scratch;
    for (size_t width = INSERTION_TILE; width < count; width *= 2) {
        FOR_EACH_SHARE(sorter, parts,
                       merge_level(from, to, count, width, pass_share(count, part, parts)));
        item *merged = to;
        to = from;
        from = merged;
    }
    sorter_copy(sorter, items, from, count);
}

static void place_by_rank(const item *items, size_t count, span share, item *ranked) {
    for (size_t i = share.begin; i < share.end; i++) {
        const word key = key_of(items[i]);
        uint32_t rank = 0;
        for (size_t j = 0; j < i; j++)
            rank += key_of(items[j]) <= key;
        for (size_t j = i; j < count; j++)
            rank += key_of(items[j]) < key;
        ranked[rank] = items[i];
    }
}

/* Rank sort: each item finds its own place, with ties going by position. */
static void selection_parallel(const sorter *sorter, item *items, size_t count) {
    item *ranked = sorter->scratch;
    const uint32_t parts =
        count / 2 >= sorter->tuning->sort.rank_items_per_thread ? sorter->threads : 1;
    FOR_EACH_SHARE(sorter, parts,
                   place_by_rank(items, count, span_share(count, 1, part, parts), ranked));
    sorter_copy(sorter, items, ranked, count);
}

/* A gap's chains are independent. Threads would only fight over the lines of a short gap. */
static void shell_parallel(const sorter *sorter, item *items, size_t count) {
    for (uint32_t index = shell_gap_count(count); index-- > 0;) {
        const size_t gap = shell_gap(index);
        const uint32_t parts = threads_for(gap * sizeof(item), 16 * CACHE_LINE, sorter->threads);
        FOR_EACH_SHARE(sorter, parts,
                       sort_chains(items, count, gap, span_share(gap, 1, part, parts)));
    }
}

ALWAYS_INLINE size_t side_of(item next, word pivot) {
    return (size_t)(key_of(next) >= pivot) + (size_t)(key_of(next) > pivot);
}

static void count_sides(const item *items, span share, word pivot, uint32_t *counts) {
    uint32_t below = 0;
    uint32_t above = 0;
    for (size_t i = share.begin; i < share.end; i++) {
        below += key_of(items[i]) < pivot;
        above += key_of(items[i]) > pivot;
    }
    counts[0] = below;
    counts[1] = (uint32_t)(share.end - share.begin) - below - above;
    counts[2] = above;
}

static void scatter_sides(const item *from, span share, word pivot, item *to, uint32_t *cursors) {
    for (size_t i = share.begin; i < share.end; i++)
        to[cursors[side_of(from[i], pivot)]++] = from[i];
}

typedef struct {
    span ranges[SORT_BUCKETS];
    size_t count, longest;
} quick_pieces;

/* All threads count, scan and scatter three ways, until the ranges are short enough to hand out. */
static void scatter_together(const sorter *sorter, item *items, span range, quick_pieces *pieces) {
    const size_t count = range.end - range.begin;
    const uint32_t parts = sorter_threads(sorter, count);
    if (count <= pieces->longest || parts == 1 || pieces->count + 64 > SORT_BUCKETS) {
        if (pieces->count < SORT_BUCKETS)
            pieces->ranges[pieces->count++] = range;
        else
            quick_sort(items + range.begin, count);
        return;
    }
    item *first = items + range.begin;
    const word pivot = choose_pivot(first, count);
    uint32_t ends[3];
    FOR_EACH_SHARE(sorter, parts,
                   count_sides(first, pass_share(count, part, parts), pivot,
                               sorter->counts + (size_t)part * SORT_BUCKETS));
    counts_to_cursors(sorter->counts, 3, parts, ends);
    FOR_EACH_SHARE(sorter, parts,
                   scatter_sides(first, pass_share(count, part, parts), pivot, sorter->scratch,
                                 sorter->counts + (size_t)part * SORT_BUCKETS));
    sorter_copy(sorter, first, sorter->scratch, count);
    scatter_together(sorter, items, (span){range.begin, range.begin + ends[0]}, pieces);
    scatter_together(sorter, items, (span){range.begin + ends[1], range.end}, pieces);
}

static void quick_parallel(const sorter *sorter, item *items, size_t count) {
    quick_pieces pieces;
    pieces.count = 0;
    pieces.longest = count / sorter->threads / sorter->tuning->sort.quick_pieces_per_thread;
    scatter_together(sorter, items, (span){0, count}, &pieces);
    FOR_EACH_TASK(sorter->threads, pieces.count, 1,
                  quick_sort(items + pieces.ranges[task].begin,
                             pieces.ranges[task].end - pieces.ranges[task].begin));
}

#endif
