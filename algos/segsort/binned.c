/* Binned sort, after Hou, Liu, Wang and Feng (2017). A batch of segments is binned by length, so
 * that each kernel runs many times in a row and no branch depends on a length. Rows of equal length
 * go a vector's worth at a time, and a giant segment waits for all threads. */
#include "algos/segsort/strategies.h"

enum {
    /* Bins 2 to SORT_TINY hold that very length. Then come lengths up to 16, 32 … 256. */
    BIN_LONG = SORT_TINY + 6,
    /* Each segment in a bin weighs at least three. */
    BIN_CAPACITY = BATCH_WEIGHT / 3 + 2,
};

ALWAYS_INLINE size_t bin_of(size_t length) {
    const size_t doublings =
        bit_length((length - (length > 0)) | (SORT_TINY - 1)) - bit_length(SORT_TINY - 1);
    return min_size(min_size(length, SORT_TINY) + doublings, BIN_LONG);
}

static size_t longest_for_one_thread(const sorter *sorter) {
    const uint32_t threads = sorter_threads(sorter, sorter->shape.count);
    return threads == 1
               ? SIZE_MAX
               : max_size(sorter->shape.count / threads / 4, 4 * (size_t)SORT_ITEMS_PER_THREAD);
}

/* Returns how many leading segments it has sorted. */
static size_t sort_equal_rows(const sorter *sorter, segment_list list, span segments) {
    const uint64_t *offsets = list.offsets + segments.begin;
    const size_t rows = segments.end - segments.begin;
    const uint64_t length = offsets[1] - offsets[0];
    if (sorter->shape.pairs || length < 2 || length > SORT_MAX_ROW || length & (length - 1) ||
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

static void sort_batch(const sorter *whole, uint32_t thread, segment_list list, span segments) {
    segments.begin += sort_equal_rows(whole, list, segments);
    const uint64_t *offsets = list.offsets + segments.begin;
    uint16_t members[BIN_LONG + 1][BIN_CAPACITY];
    uint32_t counts[BIN_LONG + 1] = {0};
    for (size_t i = 0; i < segments.end - segments.begin; i++) {
        const size_t bin = bin_of(offsets[i + 1] - offsets[i]);
        __builtin_prefetch(item_at(whole, list.items, offsets[i] + BATCH_WEIGHT), 1);
        members[bin][counts[bin]] = (uint16_t)i;
        counts[bin] += bin > 1;
    }

    for (uint32_t length = 2; length <= SORT_TINY; length++)
        whole->methods->sort_tiny_runs(list.items, offsets, members[length], counts[length],
                                       length);
    const size_t longest = longest_for_one_thread(whole);
    for (size_t bin = SORT_TINY + 1; bin <= BIN_LONG; bin++) {
        for (const uint16_t *member = members[bin]; member < members[bin] + counts[bin]; member++) {
            void *items = item_at(whole, list.items, offsets[*member]);
            const size_t length = offsets[*member + 1] - offsets[*member];
            prefetch_next_batch(whole, items, length <= BATCH_WEIGHT / 4 ? length : 0);
            if (length <= whole->narrow->network_max) {
                whole->methods->sort_short(whole, items, length);
            } else if (length <= longest) {
                const sorter own = sorter_share(whole, thread, offsets[*member]);
                own.methods->radix(&own, items, length);
            }
        }
    }
}

void seg_binned(const sorter *sorter, segment_list list) {
    for_each_batch(sorter, list, sort_batch);
    /* A segment longer than the stride holds one of the items that are probed. */
    const size_t longest = longest_for_one_thread(sorter);
    for (size_t probe = longest; probe < sorter->shape.count;) {
        const span segment = segment_span(list, segment_holding(list, probe));
        if (segment.end - segment.begin > longest)
            sorter->methods->radix(sorter, item_at(sorter, list.items, segment.begin),
                                   segment.end - segment.begin);
        probe = segment.end + longest;
    }
}
