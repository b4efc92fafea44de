/* Binned sort, after Hou, Liu, Wang and Feng (2017). A batch of segments is binned by length, so
 * that each kernel runs many times in a row and no branch depends on a length. Keys of like lengths
 * are sorted a segment to a vector lane, and a giant segment waits for all threads. */
#include "algos/segsort/strategies.h"

#include "algos/segsort/waiting.h"

#include <string.h>

enum {
    /* Bins 2 to SORT_TINY hold that very length. Pairs then have bins up to 16, 32 … 256. */
    BIN_LONG = SORT_TINY + 6,
    /* Each segment in a bin weighs at least three. */
    BIN_CAPACITY = BATCH_WEIGHT / 3 + 2,
};

typedef struct {
    uint32_t counts[BIN_LONG + 1];
    uint16_t members[BIN_LONG + 1][BIN_CAPACITY];
} bins;

ALWAYS_INLINE size_t bin_of(size_t length, bool pairs) {
    const size_t doublings =
        bit_length((length - (length > 0)) | (SORT_TINY - 1)) - bit_length(SORT_TINY - 1);
    return pairs ? min_size(min_size(length, SORT_TINY) + doublings, BIN_LONG)
                 : min_size(length, SORT_TINY + 1);
}

ALWAYS_INLINE void fill_bins(bins *restrict bins, const uint32_t *words, const uint64_t *offsets,
                             size_t count, bool pairs) {
    memset(bins->counts, 0, sizeof bins->counts);
    for (size_t i = 0; i < count; i++) {
        const size_t bin = bin_of(offsets[i + 1] - offsets[i], pairs);
        __builtin_prefetch(words + ((offsets[i] + BATCH_WEIGHT) << pairs), 1);
        __builtin_prefetch(offsets + count + i);
        bins->members[bin][bins->counts[bin]] = (uint16_t)i;
        bins->counts[bin] += bin > 1;
    }
}

static size_t longest_for_one_thread(const sorter *sorter) {
    const uint32_t threads = sorter_threads(sorter, sorter->problem.count);
    return threads == 1
               ? SIZE_MAX
               : max_size(sorter->problem.count / threads / 4, 4 * (size_t)SORT_ITEMS_PER_THREAD);
}

/* Returns how many leading segments it has sorted. */
static size_t sort_equal_rows(const sorter *sorter, segment_list list, span segments) {
    const uint64_t *offsets = list.offsets + segments.begin;
    const size_t rows = segments.end - segments.begin;
    const uint64_t length = offsets[1] - offsets[0];
    if (sorter->problem.pairs || length < 2 || length > SORT_MAX_ROW || length & (length - 1) ||
        offsets[rows] - offsets[0] != rows * length)
        return 0;
    uint64_t unequal = 0;
    for (size_t i = 0; i < rows; i++)
        unequal |= offsets[i + 1] - offsets[i] - length;
    for (size_t i = 0; i < rows; i += CACHE_LINE / sizeof *offsets)
        __builtin_prefetch(offsets + rows + i);
    return unequal ? 0
                   : sorter->narrow->sort_rows(item_at(sorter, list.items, offsets[0]), rows,
                                               (uint32_t)length);
}

/* Bins visit a batch out of order, which no hardware prefetcher can follow. */
ALWAYS_INLINE void prefetch_next_batch(const sorter *sorter, const void *items, size_t length) {
    const uint8_t *end = item_at(sorter, items, BATCH_WEIGHT + length);
    for (const uint8_t *line = item_at(sorter, items, BATCH_WEIGHT); line < end; line += CACHE_LINE)
        __builtin_prefetch(line, 1);
}

ALWAYS_INLINE void sort_alone(const sorter *whole, uint32_t thread, void *all, span segment) {
    void *items = item_at(whole, all, segment.begin);
    if (segment.end - segment.begin <= whole->narrow->network_max) {
        whole->methods->sort_short(whole, items, segment.end - segment.begin);
    } else {
        const sorter own = sorter_share(whole, thread, segment.begin);
        own.methods->radix(&own, items, segment.end - segment.begin);
    }
}

static void sort_batch(const sorter *whole, uint32_t thread, segment_list list, span segments,
                       waiting_room *room) {
    segments.begin += sort_equal_rows(whole, list, segments);
    const uint64_t *offsets = list.offsets + segments.begin;
    bins bins;
    if (whole->problem.pairs)
        fill_bins(&bins, list.items, offsets, segments.end - segments.begin, true);
    else
        fill_bins(&bins, list.items, offsets, segments.end - segments.begin, false);

    for (uint32_t length = 2; length <= SORT_TINY; length++)
        whole->methods->sort_tiny_runs(list.items, offsets, bins.members[length],
                                       bins.counts[length], length);
    const size_t longest = longest_for_one_thread(whole);
    const sort_tier *tier = whole->narrow;
    const size_t longest_abreast = whole->problem.pairs ? 0 : tier->abreast_max;
    room->ahead = item_at(whole, list.items, offsets[segments.end - segments.begin]);
    for (size_t bin = SORT_TINY + 1; bin <= BIN_LONG; bin++) {
        for (const uint16_t *member = bins.members[bin], *end = member + bins.counts[bin];
             member < end; member++) {
            const span segment = {offsets[*member], offsets[*member + 1]};
            const size_t length = segment.end - segment.begin;
            if (length <= longest_abreast) {
                wait_or_sort(room, tier, (uint32_t *)list.items + segment.begin, length);
            } else if (length <= longest) {
                prefetch_next_batch(whole, item_at(whole, list.items, segment.begin),
                                    length <= BATCH_WEIGHT / 4 ? length : 0);
                sort_alone(whole, thread, list.items, segment);
            }
        }
    }
}

static void sort_batches(const sorter *whole, uint32_t thread, segment_list list,
                         batch_cursor batch) {
    waiting_room room;
    for (size_t group = 0; group < LENGTH_CLASSES; group++)
        room.counts[group] = 0;
    while (next_batch(&batch, list))
        sort_batch(whole, thread, list, batch.segments, &room);
    for (size_t group = 0; group < LENGTH_CLASSES; group++) {
        for (const short_run *run = room.runs[group]; run < room.runs[group] + room.counts[group];
             run++) {
            const size_t begin = (size_t)(run->keys - (uint32_t *)list.items);
            sort_alone(whole, thread, list.items, (span){begin, begin + run->count});
        }
    }
}

void seg_binned(const sorter *sorter, segment_list list) {
    size_t taken = 0;
    FOR_EACH_PART(sorter_threads(sorter, sorter->problem.count),
                  sort_batches(sorter, part, list, (batch_cursor){.taken = &taken}));
    /* A segment longer than the stride holds one of the items that are probed. */
    const size_t longest = longest_for_one_thread(sorter);
    for (size_t probe = longest; probe < sorter->problem.count;) {
        const span segment = segment_span(list, segment_holding(list, probe));
        if (segment.end - segment.begin > longest)
            sorter->methods->radix(sorter, item_at(sorter, list.items, segment.begin),
                                   segment.end - segment.begin);
        probe = segment.end + longest;
    }
}
