#include "datasets/key_sample.h"

#include "datasets/random.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LEFT_OUT, WHOLE, THINNED };

/* A plain list of keys is one segment. */
static size_t segment_total(const key_list *file) {
    return max_size(file->segments, 1);
}

static size_t segment_start(const key_list *file, size_t segment) {
    return file->segments ? file->offsets[segment] : segment * file->count;
}

static size_t common_divisor(size_t a, size_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Steps of the golden ratio spread any number of picks evenly over the file, and a step that shares
 * no factor with the total meets each segment once. `fates` may be NULL. */
static size_t choose_segments(const key_list *file, size_t count, uint8_t *fates,
                              size_t *thinned_length) {
    const size_t total = segment_total(file);
    size_t step = (size_t)((double)total * 0.6180339887498949);
    while (common_divisor(total, step) != 1)
        step++;
    const bool takes_all = count == file->count; /* the empty segments too */
    size_t chosen = 0;
    for (size_t at = step % total; chosen < total && (count || takes_all || !chosen); chosen++) {
        const size_t length = segment_start(file, at + 1) - segment_start(file, at);
        if (fates)
            fates[at] = length > count ? THINNED : WHOLE;
        *thinned_length = count;
        count -= min_size(length, count);
        at = (at + step) % total;
    }
    return chosen;
}

size_t sample_segments(const key_list *file, size_t count) {
    return choose_segments(file, count, NULL, &(size_t){0});
}

static void copy_key(uint8_t *to, const uint8_t *from, size_t bytes) {
    if (bytes == sizeof(uint32_t))
        memmove(to, from, sizeof(uint32_t));
    else
        memmove(to, from, sizeof(uint64_t));
}

/* One random key from each of `kept` equal stretches. A shuffle is Fisher and Yates's. */
static void draw(uint8_t *to, size_t kept, const uint8_t *from, size_t length, size_t bytes,
                 bool shuffle, uint64_t seed) {
    for (size_t i = 0; i < kept; i++) {
        const size_t first = i * length / kept;
        const size_t pick = first + random_at(seed, 2 * i) % ((i + 1) * length / kept - first);
        const size_t place = shuffle ? random_at(seed, 2 * i + 1) % (i + 1) : i;
        copy_key(to + i * bytes, to + place * bytes, bytes);
        copy_key(to + place * bytes, from + pick * bytes, bytes);
    }
}

void sample_keys(const key_list *file, size_t count, bool shuffle, uint64_t seed, void *keys,
                 uint64_t *offsets) {
    const size_t bytes = pb_type_bytes(file->type);
    uint8_t *fates = array_new(segment_total(file), sizeof *fates);
    size_t thinned_length = 0;
    choose_segments(file, count, fates, &thinned_length);
    *offsets = 0;
    for (size_t s = 0; s < segment_total(file); s++) {
        if (fates[s] == LEFT_OUT)
            continue;
        const size_t start = segment_start(file, s);
        const size_t length = segment_start(file, s + 1) - start;
        const size_t kept = fates[s] == WHOLE ? length : thinned_length;
        if (kept)
            draw((uint8_t *)keys + *offsets * bytes, kept,
                 (const uint8_t *)file->keys + start * bytes, length, bytes, shuffle,
                 random_at(seed, s));
        offsets[1] = offsets[0] + kept;
        offsets++;
    }
    free(fates);
}
