/* What the coder and its per-ISA kernels share. */
#ifndef ALGOS_CRS_TIER_H
#define ALGOS_CRS_TIER_H

#include "algos/crs/matrix.h"
#include "algos/runtime/cpu.h"

enum { CRS_MAX_ROWS = 12 }; /* of any tier's pass */

/* Shards that lie whole pages apart share a set of L1, which must hold an update's targets from
 * their loads to their stores. Another pass only reads the one source again. */
enum { CRS_MAX_UPDATE_ROWS = 6 };

/* One pass over all sources, which produces `rows` targets. */
typedef struct {
    const uint8_t *const *source;
    uint8_t *const *target;
    const uint8_t *tables;
    uint32_t sources, rows;
    size_t packet;
    bool stream;           /* only set when the targets and packets are aligned to cache lines */
    bool paired;           /* the tables hold the matrix that pairs.h describes */
    size_t prefetch;       /* how many bytes ahead to look in each shard, or 0 */
    bool prefetch_into_l2; /* that is further than L1 has room for */
} crs_pass;

typedef struct {
    isa_set needs;
    size_t width;        /* the shortest range or packet; a power of two */
    uint32_t max_rows;   /* targets that fit in registers at once */
    size_t column_bytes; /* table space for one source of one pass */
    bool takes_pairs;
    /* Fills one source's tables from its `rows` coefficients. */
    void (*tabulate)(uint8_t *tables, const uint8_t *coefficients, uint32_t rows);
    /* Byte-wise tiers take a range of bytes that starts on a cache line. Packet tiers take a range
     * of positions: position p is byte p % packet of each packet in block p / packet. */
    void (*run)(const crs_pass *pass, span range);
    /* Adds the XOR of one or two sources, times the tables' first column, to the targets. The
     * range, and a packet, is whole vectors. */
    void (*update)(const crs_pass *pass, span range);
} crs_tier;

extern const crs_tier crs_gf_avx512_gfni, crs_gf_avx512, crs_gf_avx2_gfni, crs_gf_avx2, crs_gf_neon,
    crs_gf_scalar;
extern const crs_tier crs_xor_avx512, crs_xor_avx2, crs_xor_neon, crs_xor_scalar;

/* Per coefficient, its bit matrix as the affine instruction takes it. */
enum { CRS_AFFINE_BYTES = 8 };
void crs_tabulate_affine(uint8_t *tables, const uint8_t *coefficients, uint32_t rows);

/* Per coefficient, its products with the 16 low nibbles and then the 16 high ones. */
enum { CRS_NIBBLE_BYTES = 32 };
void crs_tabulate_nibbles(uint8_t *tables, const uint8_t *coefficients, uint32_t rows);

/* The coefficients themselves. */
void crs_tabulate_plain(uint8_t *tables, const uint8_t *coefficients, uint32_t rows);

#endif
