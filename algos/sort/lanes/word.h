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
 *   vec_raise(v, by)                moves 32-bit lanes up, unless memory can be masked */
#ifndef ALGOS_SORT_LANES_WORD_H
#define ALGOS_SORT_LANES_WORD_H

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
