/* Multiplication without GFNI: a byte's product is the XOR of its two nibbles' products, each found
 * by a 16-entry shuffle (Plank, Greenan and Miller, "Screaming fast Galois field arithmetic using
 * Intel SIMD instructions", 2013).
 *
 * The including file provides vec_low_nibbles(), vec_high_nibbles(), gf_fetch() and gf_times().
 */
#ifndef ALGOS_CRS_GF_NIBBLES_INL_H
#define ALGOS_CRS_GF_NIBBLES_INL_H

#include "algos/crs/tier.h"

enum { GF_TABLE_BYTES = CRS_NIBBLE_BYTES, GF_PARTS = 2 };

ALWAYS_INLINE vec gf_part(vec bytes, size_t part) {
    return part ? vec_high_nibbles(bytes) : vec_low_nibbles(bytes);
}

#include "algos/crs/gf_product-inl.h"
#include "algos/crs/gf_update-inl.h"

#endif
