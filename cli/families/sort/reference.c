#include "cli/families/sort/reference.h"

#include "datasets/random.h"

enum { INSERTION_UP_TO = 48 };

ALWAYS_INLINE void sort_typed(void *keys, void *spare, size_t count, pbench_type type) {
    for (size_t i = 1; count <= INSERTION_UP_TO && i < count; i++) {
        const uint64_t key = key_at(keys, i, type);
        size_t at = i;
        for (; at > 0 && rank_of(key_at(keys, at - 1, type), type) > rank_of(key, type); at--)
            set_key(keys, at, key_at(keys, at - 1, type), type);
        set_key(keys, at, key, type);
    }
    for (uint32_t shift = 0; count > INSERTION_UP_TO && shift < (type < PBENCH_U64 ? 32 : 64);
         shift += 8) {
        const void *from = shift % 16 ? spare : keys;
        void *to = shift % 16 ? keys : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(rank_of(key_at(from, i, type), type) >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) {
            const uint64_t key = key_at(from, i, type);
            set_key(to, starts[rank_of(key, type) >> shift & 255]++, key, type);
        }
    }
}

void reference_sort(void *keys, void *spare, size_t count, pbench_type type) {
#pragma GCC unroll 6
    for (pbench_type fixed = PBENCH_U32; fixed <= PBENCH_F64; fixed++) {
        if (type == fixed)
            sort_typed(keys, spare, count, fixed);
    }
}

bool reference_is_sound(const void *keys, const void *sorted, size_t count, pbench_type type) {
    uint64_t difference = 0;
    bool ordered = true;
    for (uint64_t i = 0, previous = 0; i < count; i++) {
        const uint64_t key = key_at(sorted, i, type);
        difference += random_mix(key) - random_mix(key_at(keys, i, type));
        ordered &= rank_of(key, type) >= previous;
        previous = rank_of(key, type);
    }
    return ordered && difference == 0;
}
