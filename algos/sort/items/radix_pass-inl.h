/* The hybrid sort's three kinds of radix pass, and how a team shares out the buckets of a pass. */
#ifndef ALGOS_SORT_ITEMS_RADIX_PASS_INL_H
#define ALGOS_SORT_ITEMS_RADIX_PASS_INL_H

#include "algos/sort/items/digits-inl.h"
#include "algos/sort/items/piece-inl.h"

enum {
    MAX_BINS = 4096,
    MAX_PASS_BUCKETS = 1024, /* more strain the TLB */
};

/* ---- Keys within a narrow range are counted, and written anew. ---- */

static NEVER_INLINE void sort_by_counting(const sorter *sorter, team team, const piece *piece) {
    const uint32_t values = (uint32_t)(piece->high - piece->low) + 1;
    span share = team_share(team, piece->count);
    uint32_t counts[SORT_BUCKETS];
    uint32_t ends[SORT_BUCKETS];
    count_digits(digit_map_over(piece->low, piece->high, values), piece->from, share, counts);
    team_place(team, values, counts, ends);
    for (uint32_t value = 0; value < values; value++) {
        const size_t end = min_size(ends[value], share.end);
        if (end > share.begin) {
            deliver_run(sorter, piece, (span){share.begin, end}, piece->low + value);
            share.begin = end;
        }
    }
}

/* ---- Evenly spread keys go to equal bins, each of which fits a network. ---- */

typedef struct {
    size_t count;
    uint32_t capacity;
} bin_layout;

/* About a bin's standard deviation. */
static uint32_t deviation(uint32_t mean) {
    return (uint32_t)__builtin_sqrtf((float)mean);
}

/* No bins if there is no room for them. */
static bin_layout lay_out_bins(const sorter *sorter, size_t count) {
    const uint32_t most = sorter->narrow->network_max;
    const uint32_t best = sorter->narrow->network_best;
    const uint32_t network = count > sorter->tuning->sort.easy_bins * best ? 2 * best : best;
    /* Few bins should need the next larger network, and almost none overflow. */
    const uint32_t mean = network - deviation(network) * (network < most ? 3 : 9) / 2;
    /* An odd number of lines, so that bins which fill in step use all the cache's sets. */
    const size_t lines = divide_up((mean + 5 * deviation(mean)) * sizeof(item), CACHE_LINE) | 1;
    const bin_layout bins = {divide_up(count, mean), (uint32_t)(lines * CACHE_LINE / sizeof(item))};
    const bool fits = mean >= 2 * SORT_TINY && bins.count <= MAX_BINS &&
                      bins.count * bins.capacity * sizeof(item) <= sorter->buffer_bytes;
    return fits ? bins : (bin_layout){0};
}

/* False if a bin overflows, which leaves the piece as it was. */
static NEVER_INLINE bool sort_through_bins(const sorter *sorter, const piece *piece) {
    const bin_layout layout = lay_out_bins(sorter, piece->count);
    item *bins = (item *)sorter->buffer;
    const digit_map map = digit_map_over(piece->low, piece->high, layout.count);
    uint32_t ends[MAX_BINS];
    if (!scatter_to_bins(map, piece->from, piece->count, bins, layout.capacity,
                         sorter->narrow->network_max, ends))
        return false;
    item *to = piece->to;
    for (size_t bin = 0; bin < map.buckets; bin++) {
        const uint32_t count = ends[bin] - (uint32_t)bin * layout.capacity;
        sort_leaf(sorter, bins + bin * layout.capacity, to, count, bucket_low(&map, bin),
                  bucket_bits(&map, bin, bin + 1));
        to += count;
    }
    if (piece->decode)
        decode_items(sorter, piece->to, (span){0, piece->count});
    return true;
}

/* ---- Any keys can be counted by their top digit, and scattered. ---- */

/* Bucket b has the items up to ends[b], and the keys up to highs[b]. */
typedef struct {
    uint32_t count;
    const uint32_t *ends;
    const word *highs;
} bucket_list;

static piece bucket_piece(const piece *whole, bucket_list buckets, uint32_t index) {
    return piece_within(*whole, index ? buckets.ends[index - 1] : 0, buckets.ends[index],
                        index ? buckets.highs[index - 1] + 1 : whole->low, buckets.highs[index]);
}

/* Every member copies a share of the buckets of equal keys, and sorts a run of the others with
 * about as many items as any other member's. */
static void sort_buckets(const sorter *sorter, team team, const piece *whole, bucket_list buckets) {
    const span share = team_share(team, whole->count);
    size_t unsorted = whole->count;
    for (uint32_t index = 0; index < buckets.count; index++) {
        const piece bucket = bucket_piece(whole, buckets, index);
        if (bucket.low != bucket.high)
            continue;
        unsorted -= bucket.count;
        const size_t end = buckets.ends[index];
        const span own = span_overlap(share, (span){end - bucket.count, end});
        if (own.begin < own.end)
            deliver(sorter, whole, own);
    }
    size_t before = 0;
    for (uint32_t index = 0; index < buckets.count; index++) {
        const piece bucket = bucket_piece(whole, buckets, index);
        if (bucket.low == bucket.high || bucket.count == 0)
            continue;
        if ((before + bucket.count / 2) * team.size / unsorted == team.rank)
            sort_piece(sorter, ALONE, bucket);
        before += bucket.count;
    }
}

/* Any larger, and a team could not share the buckets out evenly. */
static size_t largest_bucket(team team, size_t count) {
    return team.size > 1 ? count / team.size / 4 : count;
}

/* False, with nothing moved, if a bucket is too large. A stable sort takes them all. */
static NEVER_INLINE bool scatter_piece(const sorter *sorter, team team, const piece *piece,
                                       digit_map map, uint32_t *ends) {
    const span share = team_share(team, piece->count);
    uint32_t cursors[SORT_BUCKETS];
    count_digits(map, piece->from, share, cursors);
    team_place(team, map.buckets, cursors, ends);
    for (uint32_t bucket = 0; team.size > 1 && !is_stable(sorter) && bucket < map.buckets;
         bucket++) {
        if (ends[bucket] - (bucket ? ends[bucket - 1] : 0) > largest_bucket(team, piece->count))
            return false;
    }
    if (share.begin < share.end && outgrows_cache(sorter, piece->count) &&
        can_stage(sorter, map.buckets))
        stream_digits(sorter, map, piece->from, share, piece->spare, cursors, is_stable(sorter));
    else
        scatter_digits(map, piece->from, share, piece->spare, cursors, is_stable(sorter));
    team_wait(team);
    return true;
}

static NEVER_INLINE bool sort_by_radix_pass(const sorter *sorter, team team, const piece *whole,
                                            size_t buckets) {
    const digit_map map = digit_map_over(whole->low, whole->high, buckets);
    uint32_t ends[map.buckets];
    if (!scatter_piece(sorter, team, whole, map, ends))
        return false;
    word highs[map.buckets];
    for (uint32_t bucket = 0; bucket < map.buckets; bucket++)
        highs[bucket] = bucket + 1 < map.buckets ? bucket_high(&map, bucket) : whole->high;
    piece scattered = piece_moved(*whole);
    scattered.bad_cuts_left /= 2; /* which bounds how many passes nest, and so the stack */
    sort_buckets(sorter, team, &scattered, (bucket_list){map.buckets, ends, highs});
    return true;
}

#endif
