/* How much of a stripe to give ISA-L in one call. */
#ifndef CLI_PLUGINS_PEERS_ISAL_CALLS_H
#define CLI_PLUGINS_PEERS_ISAL_CALLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* It computes six outputs in a pass, or three with GFNI but no AVX-512, and reads all its sources
 * again for the next. In short calls it finds them in cache. Its lengths are of type int. */
static inline size_t isal_call_bytes(uint32_t outputs, bool has_gfni, bool has_avx512) {
    const uint32_t per_pass = has_gfni && !has_avx512 ? 3 : 6;
    return outputs > per_pass ? (size_t)32 << 10 : (size_t)1 << 30;
}

/* A call on less than a vector takes its scalar code, so a short rest joins the piece before. */
enum { ISAL_SHORTEST_PIECE = 64 };

static inline size_t isal_next_piece(size_t left, size_t call_bytes) {
    return left < call_bytes + ISAL_SHORTEST_PIECE ? left : call_bytes;
}

/* It has no call that verifies. So it encodes a piece at a time into buffers that stay in cache,
 * and which start in different cache sets, and memcmp() compares those with the parity. */
enum { ISAL_VERIFY_BYTES = 16 << 10, ISAL_SCRATCH_PITCH = ISAL_VERIFY_BYTES + 5 * 64 };

#endif
