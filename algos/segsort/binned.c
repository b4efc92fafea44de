/* Binned sort, after Hou, Liu, Wang and Feng (2017), with a kernel for each kind of length. Short
 * segments are sorted where they lie, one to a vector lane. Longer ones collect in bins by length,
 * until a bin has one for every lane. The rest go to the hybrid sort, and a giant segment waits for
 * all threads. */
#include "algos/segsort/strategies.h"

#include <string.h>

enum {
    /* More bins waste less of a network on padding, but leave segments to go cold. */
    BIN_STEP_BITS = 3,
    BINS = 9 << BIN_STEP_BITS,
    LONGEST_UNEXAMINED = 128,
};
_Static_assert(SORT_TINY << (BINS >> BIN_STEP_BITS) >= SORT_MAX_LANEWISE, "too few bins");

/* One thread's state. */
typedef struct {
    sorter own;
    /* The lanes take a 32-bit pair for a 64-bit key. */
    const sort_tier *tier;
    key_map map;
    bool wide_pairs;
    segment_list list;
    size_t longest_binned, longest_alone;
    const void *ahead; /* the next items to prefetch */
    uint32_t counts[BINS];
    lane_run bins[BINS][SORT_MAX_LANES];
} binner;

/* Lengths go in steps of eight, or of an eighth of an octave: the top bits of a float. */
ALWAYS_INLINE size_t bin_of(size_t length) {
    const float steps = (float)(int32_t)((length - 1) / SORT_TINY);
    uint32_t bits = 0;
    memcpy(&bits, &steps, sizeof bits);
    return (bits - 0x3F800000U) >> (23 - BIN_STEP_BITS);
}

static void sort_alone(const binner *self, void *items, size_t count) {
    sorter own = self->own;
    if (own.scratch)
        own.scratch = (uint8_t *)own.scratch + ((uint8_t *)items - (uint8_t *)self->list.items);
    own.methods->hybrid(&own, items, count);
}

/* Bins visit segments out of order, which no hardware prefetcher can follow. So each one fetches
 * what lies after the `next` segment's start, and after what the last one fetched. */
static void sort_bin(binner *self, const lane_run *runs, const uint8_t *next) {
    const bool in_reach =
        (uintptr_t)self->ahead - (uintptr_t)next < self->own.tuning->caches.l1_bytes / 2;
    self->ahead =
        self->tier->sort_lanewise(runs, self->map, self->own.buffer, in_reach ? self->ahead : next);
}

/* A lane takes as long whatever its keys, and the hybrid sort far less if one key prevails. */
ALWAYS_INLINE bool starts_with_one_key(const binner *self, const uint8_t *items) {
    const size_t width = packed_bytes(self->own.problem);
    const uint8_t *key = items + (self->own.problem.pairs ? width / 2 : 0);
    return memcmp(key, key + 3 * width, sizeof(uint32_t)) == 0 &&
           memcmp(key, key + 7 * width, sizeof(uint32_t)) == 0 &&
           memcmp(key, key + 13 * width, sizeof(uint32_t)) == 0 &&
           memcmp(key, key + 15 * width, pb_type_bytes(self->own.problem.type)) == 0;
}

ALWAYS_INLINE void bin_or_sort(binner *self, const uint64_t *offset) {
    const size_t length = offset[1] - offset[0];
    void *items = item_at(&self->own, self->list.items, offset[0]);
    if (length > SORT_SHORT_RUN && length <= self->longest_binned &&
        (length <= LONGEST_UNEXAMINED || !starts_with_one_key(self, items))) {
        const size_t bin = bin_of(length);
        self->bins[bin][self->counts[bin]] = (lane_run){items, (uint32_t)length};
        if (++self->counts[bin] == self->tier->lanes) {
            sort_bin(self, self->bins[bin], item_at(&self->own, items, length));
            self->counts[bin] = 0;
        }
    } else if (length > 1 && length <= self->longest_alone) {
        sort_alone(self, items, length);
    }
}

static void sort_group(binner *self, const uint64_t *offsets) {
    uint64_t longer =
        self->tier->sort_short_runs(self->list.items, offsets, self->wide_pairs, &self->map);
    for (; longer; longer &= longer - 1)
        bin_or_sort(self, offsets + lowest_bit(longer));
}

static void sort_batch(binner *self, span batch) {
    const uint64_t *offsets = self->list.offsets;
    /* A group touches items after its last segment, which must not be another thread's. */
    const uint64_t end = offsets[batch.end];
    while (batch.end > batch.begin && offsets[batch.end] + SORT_SHORT_RUN > end)
        bin_or_sort(self, offsets + --batch.end);
    for (; batch.end - batch.begin >= SORT_RUN_GROUP; batch.begin += SORT_RUN_GROUP)
        sort_group(self, offsets + batch.begin);
    if (batch.begin == batch.end)
        return;
    uint64_t padded[SORT_RUN_GROUP + 1];
    for (size_t i = 0; i <= SORT_RUN_GROUP; i++)
        padded[i] = offsets[min_size(batch.begin + i, batch.end)];
    sort_group(self, padded);
}

static void binner_init(binner *self, const sorter *whole, uint32_t thread, segment_list list) {
    const bool narrow_pairs = whole->problem.pairs && whole->tier == whole->narrow;
    const uint32_t shift = narrow_pairs ? 32 : 0;
    self->own = sorter_share(whole, thread, 0);
    self->tier = narrow_pairs ? whole->wide : whole->tier;
    self->map = (key_map){whole->map.sign << shift, whole->map.magnitude << shift,
                          whole->map.rotation << shift, 0, whole->map.reversal << shift};
    self->wide_pairs = whole->problem.pairs && !narrow_pairs;
    self->list = list;
    const size_t rows = whole->buffer_bytes / (self->tier->lanes * packed_bytes(whole->problem));
    const size_t longest =
        min_size(whole->tuning->segsort.longest_binned, self->tier->lanewise_max);
    self->longest_binned =
        self->wide_pairs ? 0 : min_size(longest, rows / SORT_SHORT_RUN * SORT_SHORT_RUN);
    self->longest_alone = longest_for_one_thread(whole);
    self->ahead = list.items;
    memset(self->counts, 0, sizeof self->counts);
}

static void sort_batches(const sorter *whole, uint32_t thread, segment_list list, size_t *taken) {
    binner self;
    binner_init(&self, whole, thread, list);
    for (span batch; (batch = next_batch(whole, list, taken)).end > 0;)
        sort_batch(&self, batch);
    for (size_t bin = 0; bin < BINS; bin++) {
        for (uint32_t i = 0; i < self.counts[bin]; i++)
            sort_alone(&self, self.bins[bin][i].keys, self.bins[bin][i].count);
    }
}

void seg_binned(const sorter *sorter, segment_list list) {
    size_t taken = 0;
    FOR_EACH_SHARE(sorter, sorter_threads(sorter, sorter->problem.count),
                   sort_batches(sorter, part, list, &taken));
    sort_giant_segments(sorter, list);
}
