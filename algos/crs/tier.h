/* What the coder and its per-ISA kernels share.
 *
 * Kernels work on a range of positions. In the byte-wise layout a position is a byte of each shard.
 * With packets, position p is byte p % packet of all 8 packets in block p / packet. */
#ifndef ALGOS_CRS_TIER_H
#define ALGOS_CRS_TIER_H

#include "algos/runtime/cpu.h"

enum { CRS_MAX_ROWS = 10 }; /* of any tier's pass */

/* Shards that lie whole pages apart share a set of L1, which must hold an update's targets from
 * their loads to their stores. Another pass only reads the one source again. */
enum { CRS_MAX_UPDATE_ROWS = 6 };

/* What a kernel does with the sums that it computes. */
typedef enum {
    CRS_STORE,
    CRS_STREAM, /* stores around the caches; the targets and packets are aligned to cache lines */
    CRS_COMPARE,
    CRS_ADD,
} crs_action;

/* The ways to walk through a stripe. Which is fastest depends on the CPU and on where the shards
 * are, so the coder times them (race.h). A kernel that lacks one takes the nearest. */
typedef enum {
    CRS_FETCH_INTO_L1, /* prefetches a short distance ahead in every shard */
    CRS_WIDE_STEPS,    /* no prefetching, and as much of a shard at a time as fits the registers */
    CRS_LINE_STEPS,    /* one cache line of each shard at a time, so that their misses overlap */
    CRS_FETCH_INTO_L2, /* prefetches further than L1 has room for */
    CRS_FETCH_RUNS,    /* prefetches a long run of one shard after another, into L2 */
    CRS_WALK_COUNT,
} crs_walk;

/* One call's buffers, in the order of the product's columns and rows, and how to treat them. */
typedef struct {
    const uint8_t *const *source;
    uint8_t *const *target;
    crs_action action;
    crs_walk walk;
    size_t distance;   /* how many bytes ahead the walk prefetches in each shard, or 0 */
    size_t fetch_end;  /* the position at which prefetching stops */
    uint32_t column;   /* CRS_ADD multiplies this column alone, by source[0] */
    bool adds_sources; /* or, if this is set, by source[0] + source[1] */
} crs_job;

/* One pass over all sources, which produces `rows` of the targets. */
typedef struct crs_pass crs_pass;

/* A kernel returns this, unless it compares and finds a difference. It then returns a position that
 * is less than a cache line before one. */
#define CRS_NO_DIFFERENCE SIZE_MAX

typedef size_t crs_kernel(const crs_pass *pass, const crs_job *job, span range);

struct crs_pass {
    crs_kernel *kernel;
    const uint8_t *tables;
    uint32_t sources, paired_sources; /* see pairs.h */
    uint32_t first_row, rows;
    size_t packet;
};

typedef struct {
    isa_set needs;
    size_t width;        /* the shortest range or packet; a power of two */
    uint32_t max_rows;   /* targets that fit in registers at once */
    size_t column_bytes; /* table space for one source of one pass */
    bool takes_pairs;
    /* Fills one source's tables from its `rows` coefficients. */
    void (*tabulate)(uint8_t *tables, const uint8_t *coefficients, uint32_t rows);
    /* The kernel for every action but CRS_ADD. `pairs` is a count that crs_usable_pairs() gave. */
    crs_kernel *(*product)(uint32_t rows, uint32_t pairs);
    /* The kernel for CRS_ADD. Its packets are whole vectors. */
    crs_kernel *(*update)(uint32_t rows);
} crs_tier;

/* Each count of paired rows needs a kernel of its own. ISA-L's matrix leaves at most two rows
 * single, its first and its last, so only those counts are built. */
static inline uint32_t crs_usable_pairs(uint32_t rows, uint32_t pairs) {
    return rows - 2 * pairs <= 2 ? pairs : 0;
}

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
