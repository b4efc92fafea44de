/* Segments of keys wait here, by length, until there is one for every vector lane. */
#ifndef ALGOS_SEGSORT_WAITING_H
#define ALGOS_SEGSORT_WAITING_H

#include "algos/sort/sorter.h"

#include <string.h>

enum {
    /* More classes waste less of a network on padding, but leave segments to go cold. */
    CLASS_STEP_BITS = 3,
    LENGTH_CLASSES = 9 << CLASS_STEP_BITS,
};
_Static_assert(SORT_TINY << (LENGTH_CLASSES >> CLASS_STEP_BITS) >= SORT_MAX_ABREAST, "classes");

typedef struct {
    const uint32_t *ahead; /* the next keys to prefetch */
    uint32_t counts[LENGTH_CLASSES];
    short_run runs[LENGTH_CLASSES][SORT_MAX_LANES];
} waiting_room;

/* Lengths go in steps of eight, or of an eighth of an octave: the top bits of a float. */
ALWAYS_INLINE size_t length_class(size_t length) {
    const float steps = (float)(int32_t)((length - 1) / SORT_TINY);
    uint32_t bits = 0;
    memcpy(&bits, &steps, sizeof bits);
    return (bits - 0x3F800000U) >> (23 - CLASS_STEP_BITS);
}

/* `length` is over SORT_TINY, and at most the tier's `abreast_max`. */
ALWAYS_INLINE void wait_or_sort(waiting_room *room, const sort_tier *tier, uint32_t *keys,
                                size_t length) {
    const size_t group = length_class(length);
    const uint32_t place = room->counts[group]++;
    room->runs[group][place] = (short_run){keys, (uint32_t)length};
    if (place + 1 == tier->lanes) {
        room->ahead = tier->sort_abreast(room->runs[group], room->ahead);
        room->counts[group] = 0;
    }
}

#endif
