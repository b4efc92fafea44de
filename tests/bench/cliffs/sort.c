/* The sorts' kinds of point. Each is many arrays of one pattern, sorted by a call each. */
#include "datasets/keys.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "tests/bench/cliffs/key_patterns.h"
#include "tests/bench/cliffs/vqsort.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_KEYS = 150000 }; /* in all of a point's arrays */

typedef enum { JOB_KEYS, JOB_PAIRS, JOB_ARGSORT, JOB_SEGMENTS } sort_job;

typedef struct {
    sort_job job;
    pb_type type;
    bool has_values;
    pb_options options[2]; /* of each side */
    bool peer_is_library;
    size_t arrays, count; /* and the keys in them all */
    uint64_t *offsets;
    uint8_t *input, *keys;
    uint32_t *values;
    void *packed;
} sort_point;

static const char *const type_names[] = {"u32", "i32", "f32", "u64", "i64", "f64", NULL};
static const char *const payloads[] = {"keys", "pairs", NULL};

static void *large(size_t bytes) {
    return must(pb_workspace_new(bytes));
}

static sort_point *point_new(draws *draws, sort_job job, bool has_values) {
    sort_point *point = array_new(1, sizeof *point);
    point->job = job;
    point->has_values = has_values;
    point->type = (pb_type)draw_choice(draws, "type", type_names);
    return point;
}

static void point_fill(draws *draws, sort_point *point, size_t arrays, size_t count,
                       length_law law) {
    const size_t bytes = count * pb_type_bytes(point->type);
    point->arrays = arrays;
    point->count = count;
    point->offsets = large((arrays + 1) * sizeof *point->offsets);
    offsets_generate(point->offsets, arrays, count, law, draws->seed);
    point->input = large(bytes);
    point->keys = large(bytes);
    point->values = large(count * sizeof *point->values);
    point->packed = large(2 * bytes);
    draw_keys(draws, point->type, point->input, point->offsets, arrays);
}

/* One point in a hundred goes up to 256 MB. */
static size_t fill_arrays(draws *draws, sort_point *point, size_t least) {
    const bool is_huge = random_mix(draws->seed) % 100 == 0;
    const size_t most = is_huge ? 256 * MIB / pb_type_bytes(point->type) : 2000000;
    const size_t count = draw_number(draws, "count", is_huge ? 2000000 : least, most);
    const size_t arrays = divide_up(LEAST_KEYS, max_size(count, 1));
    point_fill(draws, point, arrays, arrays * count, LENGTHS_EQUAL);
    return count;
}

static bool open_sort(draws *draws, cliff_point *opened) {
    static const cliff_row rows[] = {{"`pb_sort` ÷ vqsort, 4 to 255 keys", 0.6},
                                     {"`pb_sort` ÷ vqsort, from 256 keys", 0.85}};
    sort_point *point = point_new(draws, JOB_KEYS, false);
    *opened = (cliff_point){&rows[fill_arrays(draws, point, 4) >= 256], point};
    return true;
}

static bool open_pairs(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_sort` of pairs ÷ vqsort on packed pairs", 0.6};
    sort_point *point = point_new(draws, JOB_PAIRS, true);
    fill_arrays(draws, point, 4);
    *opened = (cliff_point){&row, point};
    return true;
}

static bool open_threads(draws *draws, cliff_point *opened) {
    static const cliff_row rows[] = {{"`pb_sort` on threads ÷ one, below 1M keys", 0.9},
                                     {"`pb_sort` on threads ÷ one, from 1M keys", 0.9}};
    const bool pairs = draw_choice(draws, "payload", payloads);
    sort_point *point = point_new(draws, pairs ? JOB_PAIRS : JOB_KEYS, pairs);
    point->peer_is_library = true;
    point->options[OURS].threads = (uint32_t)draw_number(draws, "threads", 2, 2);
    *opened = (cliff_point){&rows[fill_arrays(draws, point, 4000) >= 1000000], point};
    return true;
}

static bool open_stable(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_sort` of pairs, stable ÷ default", 0.7};
    sort_point *point = point_new(draws, JOB_PAIRS, true);
    point->peer_is_library = true;
    point->options[OURS].order = PB_STABLE;
    fill_arrays(draws, point, 16);
    *opened = (cliff_point){&row, point};
    return true;
}

static bool open_descending(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_sort`, descending, ÷ vqsort from 256 keys", 0.85};
    sort_point *point = point_new(draws, JOB_KEYS, false);
    point->options[OURS].order = point->options[PEER].order = PB_DESCENDING;
    fill_arrays(draws, point, 256);
    *opened = (cliff_point){&row, point};
    return true;
}

static bool open_argsort(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_argsort` ÷ vqsort on packed positions", 0.85};
    sort_point *point = point_new(draws, JOB_ARGSORT, true);
    fill_arrays(draws, point, 1000);
    *opened = (cliff_point){&row, point};
    return true;
}

static sort_point *segments_new(draws *draws, bool has_values) {
    static const char *const laws[] = {"equal", "random", "powerlaw", NULL};
    sort_point *point = point_new(draws, JOB_SEGMENTS, has_values);
    const size_t length = draw_number(draws, "length", 2, 20000);
    const size_t segments = divide_up(draw_number(draws, "count", LEAST_KEYS, 1000000), length);
    point_fill(draws, point, segments, segments * length,
               (length_law)draw_choice(draws, "lengths", laws));
    return point;
}

static bool open_segsort(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_segsort` ÷ vqsort on each segment", 0.85};
    *opened = (cliff_point){&row, segments_new(draws, draw_choice(draws, "payload", payloads))};
    return true;
}

static bool open_stable_segsort(draws *draws, cliff_point *opened) {
    static const cliff_row row = {"`pb_segsort` of pairs, stable ÷ default", 0.7};
    sort_point *point = segments_new(draws, true);
    point->peer_is_library = true;
    point->options[OURS].order = PB_STABLE;
    *opened = (cliff_point){&row, point};
    return true;
}

static void reset(void *state, side side) {
    (void)side;
    const sort_point *point = state;
    memcpy(point->keys, point->input, point->count * pb_type_bytes(point->type));
    for (size_t i = 0; point->has_values && i < point->count; i++)
        point->values[i] = point->job == JOB_ARGSORT ? UINT32_MAX : (uint32_t)i;
}

static void call_library(const sort_point *point, const pb_options *given) {
    const pb_options *options = given->threads || given->order ? given : NULL;
    const size_t length = point->offsets[1];
    const size_t width = pb_type_bytes(point->type);
    uint32_t *values = point->has_values ? point->values : NULL;
    if (point->job == JOB_SEGMENTS) {
        pb_segsort(point->type, point->keys, values, point->offsets, point->arrays, options);
        return;
    }
    for (size_t first = 0; first < point->count; first += length) {
        uint8_t *keys = point->keys + first * width;
        if (point->job == JOB_ARGSORT)
            pb_argsort(point->type, keys, point->values + first, length, options);
        else
            pb_sort(point->type, keys, values ? values + first : NULL, length, options);
    }
}

static void run(void *state, side side) {
    const sort_point *point = state;
    if (side == OURS || point->peer_is_library)
        call_library(point, &point->options[side]);
    else if (point->has_values)
        vqsort_packed(point->type, point->keys, point->job == JOB_ARGSORT ? NULL : point->values,
                      point->values, point->offsets, point->arrays, point->packed);
    else
        vqsort_keys(point->type, point->options[side].order & PB_DESCENDING, point->keys,
                    point->offsets, point->arrays);
}

/* A number that orders as the key does, for keys that are neither NaN nor -0. */
static uint64_t rank_of(pb_type type, const uint8_t *keys, size_t index) {
    const uint64_t sign = (uint64_t)1 << 63;
    const uint64_t bits = pb_type_bytes(type) == 4 ? (uint64_t)((const uint32_t *)keys)[index] << 32
                                                   : ((const uint64_t *)keys)[index];
    if (type == PB_U32 || type == PB_U64)
        return bits;
    return (type == PB_F32 || type == PB_F64) && bits & sign ? ~bits : bits ^ sign;
}

static bool range_is_right(const sort_point *point, const pb_options *options, size_t first,
                           size_t end) {
    const bool by_position = point->job == JOB_ARGSORT;
    const bool is_stable = by_position || options->order & PB_STABLE;
    const uint64_t flip = options->order & PB_DESCENDING ? UINT64_MAX : 0;
    uint64_t balance = 0;
    uint64_t previous = 0;
    bool ok = true;
    for (size_t i = first; ok && i < end; i++) {
        const size_t source = point->has_values ? point->values[i] + (by_position ? first : 0) : i;
        if (source < first || source >= end)
            return false;
        const uint64_t given = rank_of(point->type, point->input, source);
        const uint64_t key = by_position ? given : rank_of(point->type, point->keys, i);
        balance += point->has_values ? random_mix(source) - random_mix(i)
                                     : random_mix(given) - random_mix(key);
        ok = (key ^ flip) >= previous && (!point->has_values || key == given) &&
             (!is_stable || i == first || (key ^ flip) > previous ||
              point->values[i] > point->values[i - 1]);
        previous = key ^ flip;
    }
    return ok && balance == 0;
}

static bool is_right(void *state, side side) {
    const sort_point *point = state;
    bool ok = true;
    for (size_t i = 0; ok && i < point->arrays; i++)
        ok = range_is_right(point, &point->options[side], point->offsets[i], point->offsets[i + 1]);
    return ok;
}

static void close_point(void *state) {
    sort_point *point = state;
    void *const parts[] = {point->offsets, point->input,  point->keys,
                           point->values,  point->packed, point};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]);
}

CLIFF_KIND(sort_kind, "sort", open_sort, reset, run, is_right, close_point);
CLIFF_KIND(pairs_kind, "pairs", open_pairs, reset, run, is_right, close_point);
CLIFF_KIND(threads_kind, "threads", open_threads, reset, run, is_right, close_point);
CLIFF_KIND(stable_kind, "stable", open_stable, reset, run, is_right, close_point);
CLIFF_KIND(descending_kind, "descending", open_descending, reset, run, is_right, close_point);
CLIFF_KIND(argsort_kind, "argsort", open_argsort, reset, run, is_right, close_point);
CLIFF_KIND(segsort_kind, "segsort", open_segsort, reset, run, is_right, close_point);
CLIFF_KIND(stable_segsort_kind, "stable-segsort", open_stable_segsort, reset, run, is_right,
           close_point);
