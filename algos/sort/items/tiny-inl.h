/* Sorts of up to SORT_TINY items, without branches on the keys. */
#ifndef ALGOS_SORT_ITEMS_TINY_INL_H
#define ALGOS_SORT_ITEMS_TINY_INL_H

#include "algos/sort/comparators.h"
#include "algos/sort/items/item-inl.h"

/* Runs a statement with `length` a constant that equals `count`, unless that is 0. */
#define WITH_TINY_LENGTH(count, ...)                                                               \
    UNROLL                                                                                         \
    for (uint32_t length = 1; length <= SORT_TINY; length++) {                                     \
        if ((count) == length)                                                                     \
            __VA_ARGS__;                                                                           \
    }

ALWAYS_INLINE void order_held(item *held, uint32_t length) {
    UNROLL
    for (uint32_t stage = 0; stage < 6; stage++) {
        const uint32_t phase = stage >= 3 ? 2 : stage >= 1;
        const uint32_t step = phase * (phase + 3) / 2 - stage;
        UNROLL
        for (uint32_t i = 0; i < length; i++) {
            const uint32_t partner = odd_even_partner(i, phase, step);
            if (partner != i && partner < length)
                order_items(&held[i], &held[partner]);
        }
    }
}

ALWAYS_INLINE void sort_fixed(const item *from, item *to, uint32_t length, key_map map) {
    item held[SORT_TINY];
    UNROLL
    for (uint32_t i = 0; i < length; i++)
        held[i] = with_key(from[i], ENCODE_WORDS(key_of(from[i]), &map));
    order_held(held, length);
    UNROLL
    for (uint32_t i = 0; i < length; i++) {
        to[i] = with_key(held[i], DECODE_WORDS(key_of(held[i]), &map));
        __asm__("" : : : "memory"); /* gathering them into a vector costs more than it saves */
    }
}

static void sort_tiny(const item *from, item *to, uint32_t count) {
    WITH_TINY_LENGTH(count, sort_fixed(from, to, length, (key_map){0}))
}

static void sort_tiny_unencoded(void *items, size_t count, const key_map *map) {
    if (key_map_is_identity(map))
        sort_tiny(items, items, (uint32_t)count);
    else if (!PAIRS && !map->magnitude)
        WITH_TINY_LENGTH(count, sort_fixed(items, items, length,
                                           (key_map){map->sign, .reversal = map->reversal}))
    else
        WITH_TINY_LENGTH(count, sort_fixed(items, items, length, *map))
}

/* Networks are not stable, so each item counts those that belong before it. */
ALWAYS_INLINE void rank_fixed(const item *from, item *to, uint32_t length) {
    item held[SORT_TINY];
    size_t ranks[SORT_TINY];
    UNROLL
    for (uint32_t i = 0; i < length; i++) {
        held[i] = from[i];
        ranks[i] = i;
    }
    UNROLL
    for (uint32_t i = 0; i < length; i++) {
        UNROLL
        for (uint32_t later = i + 1; later < length; later++) {
            const size_t passes = key_of(held[later]) < key_of(held[i]);
            ranks[i] += passes;
            ranks[later] -= passes;
        }
        to[ranks[i]] = held[i];
    }
}

static inline void sort_tiny_stably(const item *from, item *to, uint32_t count) {
    WITH_TINY_LENGTH(count, rank_fixed(from, to, length))
}

#endif
