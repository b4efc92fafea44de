/* Checking a stripe. The kernels compare the parity with their sums in registers. After a mismatch,
 * the syndrome of one symbol names a suspect, and a second comparison that leaves the suspect out
 * shows whether it explains the whole stripe. */
#include "algos/crs/coder.h"
#include "algos/crs/field.h"

#include <stdlib.h>

enum { NO_SHARD = -1 };

/* With packets, a position holds 8 symbols, each of which has one bit in every packet. */
static uint8_t symbol_at(const uint8_t *shard, size_t packet, size_t index) {
    if (!packet)
        return shard[index];
    const size_t position = index / 8;
    const uint8_t *first = shard + position / packet * 8 * packet + position % packet;
    uint32_t symbol = 0;
    for (uint32_t bit = 0; bit < 8; bit++)
        symbol |= ((uint32_t)first[bit * packet] >> index % 8 & 1) << bit;
    return (uint8_t)symbol;
}

/* The stored parity minus the computed one. Returns the first row in which it is not 0, or m. */
static uint32_t find_syndrome(const pb_crs *coder, const uint8_t *const *shards, size_t index,
                              uint8_t *syndrome) {
    const crs_code *code = &coder->code;
    for (uint32_t r = 0; r < code->m; r++)
        syndrome[r] = symbol_at(shards[code->k + r], coder->runner.packet, index);
    for (uint32_t j = 0; j < code->k; j++) {
        const uint8_t symbol = symbol_at(shards[j], coder->runner.packet, index);
        for (uint32_t r = 0; r < code->m; r++)
            syndrome[r] ^= gf_multiply(symbol, code->rows[r * code->k + j]);
    }
    uint32_t first = 0;
    while (first < code->m && syndrome[first] == 0)
        first++;
    return first;
}

/* How much of `shard` is in equation r. */
static uint8_t share_in(const crs_code *code, uint32_t r, uint32_t shard) {
    return shard < code->k ? code->rows[r * code->k + shard] : shard == code->k + r;
}

/* An error in one shard gives a multiple of that shard's column. If two columns fit, as they always
 * do with one parity shard, no other symbol can tell them apart. */
static int32_t only_suspect(const crs_code *code, const uint8_t *syndrome, uint32_t first) {
    int32_t suspect = NO_SHARD;
    for (uint32_t shard = 0; shard < code->k + code->m; shard++) {
        bool fits = share_in(code, first, shard) != 0;
        for (uint32_t r = 0; fits && r < code->m; r++)
            fits = gf_multiply(syndrome[r], share_in(code, first, shard)) ==
                   gf_multiply(syndrome[first], share_in(code, r, shard));
        if (fits && suspect != NO_SHARD)
            return NO_SHARD;
        if (fits)
            suspect = (int32_t)shard;
    }
    return suspect;
}

static int32_t suspect_from(const pb_crs *coder, const uint8_t *const *shards, size_t shard_size,
                            size_t position) {
    uint8_t syndrome[PB_CRS_MAX_SHARDS];
    for (size_t index = coder->runner.packet ? 8 * position : position; index < shard_size;
         index++) {
        const uint32_t first = find_syndrome(coder, shards, index, syndrome);
        if (first < coder->code.m)
            return only_suspect(&coder->code, syndrome, first);
    }
    return NO_SHARD;
}

/* False if a shard is null. */
static bool compare(const pb_crs *coder, const crs_product *product, const uint8_t *const *shards,
                    size_t shard_size, size_t *difference) {
    crs_buffers buffers;
    if (!crs_gather(&buffers, product, shards, (uint8_t *const *)shards, 0))
        return false;
    crs_job job = {buffers.source, buffers.target, .action = CRS_COMPARE};
    *difference = crs_run(&coder->runner, product, &job, shard_size);
    return true;
}

static NEVER_INLINE pb_status name_damage(const pb_crs *coder, const uint8_t *const *shards,
                                          size_t shard_size, size_t position, int32_t *damaged) {
    const int32_t suspect = suspect_from(coder, shards, shard_size, position);
    size_t difference = CRS_NO_DIFFERENCE;
    if (suspect != NO_SHARD && coder->code.m > 1) {
        pb_crs_recipe recipe;
        crs_recipe_without(&recipe, &coder->code, (uint32_t)suspect);
        crs_product *others = crs_product_new(&recipe, coder->encoder->tier, coder->runner.packet,
                                              coder->runner.tuning, false);
        if (!others)
            return PB_ERROR_MEMORY;
        compare(coder, others, shards, shard_size, &difference);
        free(others);
    }
    *damaged = difference == CRS_NO_DIFFERENCE ? suspect : NO_SHARD;
    return PB_ERROR_PARITY;
}

pb_status pb_crs_verify(const pb_crs *coder, const uint8_t *const *shards, size_t shard_size,
                        int32_t *damaged) {
    if (!coder || !shards)
        return PB_ERROR_NULL;
    if (!crs_size_suits(coder, shard_size))
        return PB_ERROR_SHARD_SIZE;
    size_t difference = CRS_NO_DIFFERENCE;
    if (shard_size && !compare(coder, coder->encoder, shards, shard_size, &difference))
        return PB_ERROR_NULL;
    if (difference != CRS_NO_DIFFERENCE)
        return damaged ? name_damage(coder, shards, shard_size, difference, damaged)
                       : PB_ERROR_PARITY;
    if (damaged)
        *damaged = NO_SHARD;
    return PB_OK;
}
