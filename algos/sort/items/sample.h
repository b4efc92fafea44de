/* What a sample of the keys tells the radix sort, and the shortcut for few distinct keys. */
#ifndef ALGOS_SORT_ITEMS_SAMPLE_H
#define ALGOS_SORT_ITEMS_SAMPLE_H

#include "algos/sort/items/item.h"

enum {
    SAMPLE_KEYS = 128,
    SAMPLE_CELL_BITS = 3,
    /* Twice a cell's fair share. Uniform keys reach it about once in 2000 samples. */
    CROWDED_CELL = 2 * SAMPLE_KEYS >> SAMPLE_CELL_BITS,
    /* Each distinct key costs a vector pass, so more than this lose to a radix pass. */
    MAX_TALLIED = 24,
    TALLY_RUN = 8192 / sizeof(item), /* stays in L1 over those passes */
};

typedef struct {
    word keys[SAMPLE_KEYS];
    bool repeats; /* equal keys are common */
} sample;

/* One key from each stretch, at uneven places, so that periodic input does not fool it. */
static void take_sample(sample *taken, const item *items, size_t count) {
    const size_t stretch = count / SAMPLE_KEYS;
    for (uint32_t i = 0; i < SAMPLE_KEYS; i++)
        taken->keys[i] = key_of(items[i * stretch + ((uint64_t)(i * 0x9E3779B9U) * stretch >> 32)]);
    uint32_t repeats = 0;
    for (uint32_t i = 2; i < SAMPLE_KEYS; i++)
        repeats += (uint32_t)(taken->keys[i] == taken->keys[i - 1]) +
                   (uint32_t)(taken->keys[i] == taken->keys[i - 2]);
    taken->repeats = repeats >= 3;
}

typedef struct {
    uint32_t count;
    word keys[MAX_TALLIED]; /* ascending */
    size_t totals[MAX_TALLIED];
} tally;

static bool list_distinct(tally *distinct, const word *keys, size_t count) {
    for (const word *key = keys; key < keys + count; key++) {
        uint32_t smaller = 0;
        for (uint32_t i = 0; i < distinct->count; i++)
            smaller += distinct->keys[i] < *key;
        if (smaller < distinct->count && distinct->keys[smaller] == *key)
            continue;
        if (distinct->count == MAX_TALLIED)
            return false;
        memmove(distinct->keys + smaller + 1, distinct->keys + smaller,
                (distinct->count++ - smaller) * sizeof *key);
        distinct->keys[smaller] = *key;
    }
    return true;
}

/* Stops at the first run that holds a key which the sample missed. */
static void count_distinct(const sorter *sorter, tally *distinct, const item *keys, span share) {
    size_t totals[MAX_TALLIED] = {0};
    for (size_t missed = 0; share.begin < share.end && !missed; share.begin += TALLY_RUN) {
        const uint32_t run = (uint32_t)min_size(TALLY_RUN, share.end - share.begin);
        missed = run;
        for (uint32_t i = 0; i < distinct->count; i++) {
            const uint32_t equal =
                sorter->tier->count_equal(keys + share.begin, run, distinct->keys[i]);
            totals[i] += equal;
            missed -= equal;
        }
    }
    for (uint32_t i = 0; i < distinct->count; i++)
        __atomic_fetch_add(&distinct->totals[i], totals[i], __ATOMIC_RELAXED);
}

static void write_tally(const sorter *sorter, const tally *distinct, item *to, span share) {
    size_t end = 0;
    for (uint32_t i = 0; i < distinct->count; i++) {
        end += distinct->totals[i];
        const size_t stop = max_size(min_size(end, share.end), share.begin);
        sorter->tier->fill(to + share.begin, stop - share.begin, distinct->keys[i]);
        share.begin = stop;
    }
}

/* Sorts keys by counting them, if the sample has met every one. */
static bool sort_by_tally(const sorter *sorter, const sample *taken, const item *from, item *to,
                          size_t count) {
    tally distinct = {0};
    /* A long input can afford to look further, so as to miss no key. */
    if (PAIRS || !list_distinct(&distinct, taken->keys, SAMPLE_KEYS) ||
        !list_distinct(&distinct, (const word *)from, min_size(count / 256, TALLY_RUN)))
        return false;
    const uint32_t parts = sorter_threads(sorter, count);
    FOR_EACH_PART(parts, count_distinct(sorter, &distinct, from, pass_share(count, part, parts)));
    size_t counted = 0;
    for (uint32_t i = 0; i < distinct.count; i++)
        counted += distinct.totals[i];
    if (counted < count)
        return false;
    FOR_EACH_PART(parts, write_tally(sorter, &distinct, to, pass_share(count, part, parts)));
    return true;
}

#endif
