/* Multiplication without GFNI: a byte's product is the XOR of its two nibbles' products, each found
 * by a 16-entry shuffle (Plank, Greenan and Miller, "Screaming fast Galois field arithmetic using
 * Intel SIMD instructions", 2013).
 *
 * The including file provides vec_low_nibbles(), vec_high_nibbles(), vec_table() and vec_lookup().
 */
#ifndef ALGOS_CRS_GF_NIBBLES_H
#define ALGOS_CRS_GF_NIBBLES_H

#include "algos/crs/tier.h"

enum { GF_TABLE_BYTES = CRS_NIBBLE_BYTES, GF_FOLD = 1 };

typedef struct {
    vec low, high;
} gf_operand;
typedef gf_operand gf_factor;

ALWAYS_INLINE gf_operand gf_prepare(vec bytes) {
    return (gf_operand){vec_low_nibbles(bytes), vec_high_nibbles(bytes)};
}

ALWAYS_INLINE gf_factor gf_fetch(const uint8_t *table) {
    return (gf_factor){vec_table(table), vec_table(table + 16)};
}

ALWAYS_INLINE vec gf_times(gf_operand operand, gf_factor factor) {
    return vec_xor(vec_lookup(factor.low, operand.low), vec_lookup(factor.high, operand.high));
}

ALWAYS_INLINE vec gf_add_times(vec sum, gf_operand operand, gf_factor factor) {
    return vec_xor3(sum, vec_lookup(factor.low, operand.low),
                    vec_lookup(factor.high, operand.high));
}

#include "algos/crs/gf_kernel.h"

#endif
