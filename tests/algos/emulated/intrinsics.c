#include "tests/algos/emulated/immintrin.h"

#include "tests/algos/property.h"

#include <string.h>

emulated emulate_load(const void *from, uint64_t mask) {
    emulated value = {0};
    for (size_t i = 0; i < 64; i++) {
        if (mask >> i & 1)
            value.bytes[i] = ((const uint8_t *)from)[i];
    }
    return value;
}

void emulate_store(void *to, uint64_t mask, emulated value) {
    for (size_t i = 0; i < 64; i++) {
        if (mask >> i & 1)
            ((uint8_t *)to)[i] = value.bytes[i];
    }
}

void emulate_stream(void *to, size_t width, emulated value) {
    EXPECT((uintptr_t)to % width == 0);
    memcpy(to, value.bytes, width);
}

emulated emulate_repeat(emulated value, size_t period, size_t width) {
    emulated result = {0};
    for (size_t i = 0; i < width; i++)
        result.bytes[i] = value.bytes[i & (period - 1)];
    return result;
}

emulated emulate_set(uint64_t value, size_t period, size_t width) {
    return emulate_repeat(emulate_load(&value, UINT8_MAX), period, width);
}

emulated emulate_logic(emulated_logic logic, emulated a, emulated b) {
    for (size_t i = 0; i < 64; i++)
        a.bytes[i] = logic == EMULATE_AND  ? a.bytes[i] & b.bytes[i]
                     : logic == EMULATE_OR ? a.bytes[i] | b.bytes[i]
                                           : a.bytes[i] ^ b.bytes[i];
    return a;
}

/* Bit 4a + 2b + c of the table is the result for those three bits. */
emulated emulate_ternary(emulated a, emulated b, emulated c, uint8_t table) {
    emulated result = {0};
    for (uint32_t row = 0; row < 8; row++) {
        for (size_t i = 0; table >> row & 1 && i < 64; i++)
            result.bytes[i] |= (uint8_t)((row & 4 ? a.bytes[i] : ~a.bytes[i]) &
                                         (row & 2 ? b.bytes[i] : ~b.bytes[i]) &
                                         (row & 1 ? c.bytes[i] : ~c.bytes[i]));
    }
    return result;
}

bool emulate_overlap(emulated a, emulated b) {
    bool any = false;
    for (size_t i = 0; i < 64; i++)
        any |= (a.bytes[i] & b.bytes[i]) != 0;
    return any;
}

emulated emulate_equal(emulated a, emulated b, size_t width) {
    for (size_t i = 0; i < width; i++)
        a.bytes[i] = a.bytes[i] == b.bytes[i] ? UINT8_MAX : 0;
    return a;
}

uint64_t emulate_top_bits(emulated value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i++)
        bits |= (uint64_t)(value.bytes[i] >> 7) << i;
    return bits;
}

emulated emulate_shift_right_16(emulated value, uint32_t count) {
    uint16_t words[32];
    memcpy(words, value.bytes, sizeof words);
    for (size_t i = 0; i < 32; i++)
        words[i] = (uint16_t)(words[i] >> count);
    memcpy(value.bytes, words, sizeof words);
    return value;
}

/* Each index picks from its own 16 bytes of the table, or gives zero if its top bit is set. */
emulated emulate_shuffle(emulated table, emulated indices, size_t width) {
    emulated result = {0};
    for (size_t i = 0; i < width; i++)
        result.bytes[i] =
            indices.bytes[i] & 0x80 ? 0 : table.bytes[i / 16 * 16 + indices.bytes[i] % 16];
    return result;
}

/* Bit b of a result is the parity of the byte ANDed with byte 7 - b of its 8-byte matrix. */
emulated emulate_affine(emulated bytes, emulated matrices, uint8_t constant, size_t width) {
    emulated result = {0};
    for (size_t i = 0; i < width; i++) {
        uint32_t product = constant;
        for (size_t bit = 0; bit < 8; bit++)
            product ^=
                (uint32_t)__builtin_parity(bytes.bytes[i] & matrices.bytes[i / 8 * 8 + 7 - bit])
                << bit;
        result.bytes[i] = (uint8_t)product;
    }
    return result;
}
