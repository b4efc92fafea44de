/* One work-item's part in a stable pass over a digit. */

INLINE void count_digits(global const word *keys, size_t begin, size_t end, uint shift,
                         uint *counts) {
    for (uint digit = 0; digit < DIGITS; digit++)
        counts[digit] = 0;
#pragma unroll 4
    for (size_t i = begin; i < end; i++)
        counts[digit_of(keys[i], shift)]++;
}

INLINE void scatter_digits(ITEMS(from), ITEMS(to), size_t begin, size_t end, uint shift,
                           uint *cursors) {
#pragma unroll 4
    for (size_t i = begin; i < end; i++) {
        const word key = from_keys[i];
        const size_t place = cursors[digit_of(key, shift)]++;
        to_keys[place] = key;
        PREFETCH(to_keys + place + 64 / sizeof key);
        if (PAIRS) {
            to_values[place] = from_values[i];
            PREFETCH(to_values + place + 16);
        }
    }
}
