/* The order of keys, and a plain sort. They share no code with the library. */
#ifndef CLI_FAMILIES_SORT_REFERENCE_H
#define CLI_FAMILIES_SORT_REFERENCE_H

#include "cli/plugins/pbench.h"
#include "datasets/support/base.h"

ALWAYS_INLINE uint64_t key_at(const void *keys, size_t index, pbench_type type) {
    return type < PBENCH_U64 ? ((const uint32_t *)keys)[index] : ((const uint64_t *)keys)[index];
}

ALWAYS_INLINE void set_key(void *keys, size_t index, uint64_t key, pbench_type type) {
    if (type < PBENCH_U64)
        ((uint32_t *)keys)[index] = (uint32_t)key;
    else
        ((uint64_t *)keys)[index] = key;
}

ALWAYS_INLINE bool is_nan(uint64_t key, pbench_type type) {
    return (type == PBENCH_F32 && (key & 0x7FFFFFFFU) > 0x7F800000U) ||
           (type == PBENCH_F64 && (key & 0x7FFFFFFFFFFFFFFFU) > 0x7FF0000000000000U);
}

/* Equal for keys that compare equal. */
ALWAYS_INLINE uint64_t rank_of(uint64_t key, pbench_type type) {
    const uint64_t sign = (uint64_t)1 << (type < PBENCH_U64 ? 31 : 63);
    if (type == PBENCH_U32 || type == PBENCH_U64)
        return key;
    if (type == PBENCH_I32 || type == PBENCH_I64)
        return key ^ sign;
    const uint64_t magnitude = key & (sign - 1);
    return is_nan(key, type) ? 2 * sign - 1 : sign + (key & sign ? ~magnitude : magnitude);
}

/* Stable. `spare` is as large as the keys. */
void reference_sort(void *keys, void *spare, size_t count, pbench_type type);

/* Whether `sorted` is in order, and has the same checksum as `keys` in any order would. */
bool reference_is_sound(const void *keys, const void *sorted, size_t count, pbench_type type);

#endif
