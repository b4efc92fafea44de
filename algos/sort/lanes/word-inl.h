/* What every lanes header starts from. The including file defines KEY_BITS.
 *
 * A lanes header then provides:
 *   vec, LANES, LANE_NUMBERS        a vector of words, which takes C's operators
 *   VECTOR_REGISTERS, TIER_NEEDS
 *   vec_load(), vec_store()         keys
 *   vec_load_values(), vec_store_values()   32-bit values, one to a lane
 *   vec_order(), vec_order_pairs()  the smaller of each lane into `a`; equal keys stay put
 *   vec_zip(a, b, span)             interleaves each span of lanes: low halves to a, high to b
 *   vec_reverse()
 *   vec_raise(v, by)                moves lanes up, unless memory can be masked
 *   vec_splat()                     a key in every lane, as vec_load() would hold it
 *   lanes_above(a, b)               a bit for each lane in which a's key is the larger
 *   vec_count_equal(counts, a, b)   adds one in the lanes where a and b are equal
 *   vec_store_split(keys, upper, lower_begin, upper_end)
 *                                   writes the lanes in `upper` so that they end at upper_end, and
 *                                   the others, in order, from lower_begin. It may spoil the rest
 *                                   of a vector's width at both places.
 *   vec_load_quads(), vec_store_quad()      16 bytes at a time, each from its own address
 *   vec_load_offsets()              64-bit numbers, cut to one to a lane
 *   vec_pad(keys, lengths, row)     the largest key in the lanes whose length is at most `row` */
#ifndef ALGOS_SORT_LANES_WORD_INL_H
#define ALGOS_SORT_LANES_WORD_INL_H

#include "algos/runtime/cpu.h"

/* Packed pairs are read both as words and whole. */
#if KEY_BITS == 32
typedef uint32_t __attribute__((may_alias)) word;
#define BY_WIDTH(narrow, wide) narrow
#else
typedef uint64_t __attribute__((may_alias)) word;
#define BY_WIDTH(narrow, wide) wide
#endif

#endif
