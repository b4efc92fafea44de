/* Picks a tier, cuts the targets into passes that fit its registers, and splits the shards' length
 * over threads. */
#include "algos/crs/coder.h"

#include "algos/crs/pairs.h"
#include "algos/crs/tier.h"
#include "algos/runtime/memory.h"

#include <stdlib.h>

/* With several passes, this much source data is finished before the next: little enough to stay in
 * L2 between passes, and enough to keep the hardware prefetchers running. */
#define STRIPE_BYTES (256 * KIB)

/* Fastest first. */
static const crs_tier *const byte_tiers[] = {
#if defined(__x86_64__)
    &crs_gf_avx512_gfni, &crs_gf_avx2_gfni, &crs_gf_avx512, &crs_gf_avx2,
#elif defined(__aarch64__)
    &crs_gf_neon,
#endif
    &crs_gf_scalar};

static const crs_tier *const packet_tiers[] = {
#if defined(__x86_64__)
    &crs_xor_avx512, &crs_xor_avx2,
#elif defined(__aarch64__)
    &crs_xor_neon,
#endif
    &crs_xor_scalar};

struct crs_coder {
    const crs_tier *tier;
    size_t positions; /* the length of the range that kernels cover */
    size_t grain;     /* ranges are cut at multiples of this */
    size_t stripe;    /* positions finished at a time */
    bool can_stream;
    uint32_t pass_count;
    crs_pass *passes;
    uint8_t *tables;
    const uint8_t *source[CRS_MAX_SHARDS];
    uint8_t *target[CRS_MAX_SHARDS];
};

static const crs_tier *pick_tier(isa_set isa, size_t length, size_t packet) {
    const crs_tier *const *tiers = packet ? packet_tiers : byte_tiers;
    const size_t last = (packet ? COUNT_OF(packet_tiers) : COUNT_OF(byte_tiers)) - 1;
    size_t i = 0;
    while (i < last &&
           (!isa_has(isa, tiers[i]->needs) || tiers[i]->width > (packet ? packet : length)))
        i++;
    return tiers[i];
}

static void plan_passes(crs_coder *coder, const crs_transform *transform, size_t packet) {
    const uint32_t k = transform->sources;
    uint8_t *tables = coder->tables;
    for (uint32_t p = 0; p < coder->pass_count; p++) {
        const span share = span_share(transform->targets, 1, p, coder->pass_count);
        const uint32_t rows = (uint32_t)(share.end - share.begin);
        const uint8_t *matrix = transform->coefficients + share.begin * k;
        const bool paired = coder->tier->takes_pairs && crs_can_pair(matrix, rows, k);
        coder->passes[p] = (crs_pass){
            coder->source, coder->target + share.begin, tables, k, rows, packet, .paired = paired};
        for (uint32_t j = 0; j < k; j++, tables += coder->tier->column_bytes) {
            uint8_t column[CRS_MAX_SHARDS];
            for (uint32_t r = 0; r < rows; r++)
                column[r] = paired ? crs_paired_coefficient(matrix, k, r, j) : matrix[r * k + j];
            coder->tier->tabulate(tables, column, rows);
        }
    }
}

crs_coder *crs_coder_new(const crs_transform *transform, uint8_t *const *shards, size_t length,
                         size_t packet, isa_set isa, pb_error *error) {
    const crs_tier *tier = pick_tier(isa, length, packet);
    const size_t passes = divide_up(transform->targets, tier->max_rows);
    uint8_t *tables = buffer_new(passes * transform->sources * tier->column_bytes, error);
    if (!tables)
        return NULL;

    const size_t position_bytes = packet ? 8 : 1;
    crs_coder *coder = array_new(1, sizeof *coder);
    *coder = (crs_coder){.tier = tier,
                         .positions = length / position_bytes,
                         .grain = packet % CACHE_LINE ? packet : CACHE_LINE,
                         .can_stream = packet % CACHE_LINE == 0,
                         .pass_count = (uint32_t)passes,
                         .passes = array_new(passes, sizeof(crs_pass)),
                         .tables = tables};
    coder->stripe = round_up(STRIPE_BYTES / position_bytes / transform->sources, coder->grain);
    for (uint32_t j = 0; j < transform->sources; j++)
        coder->source[j] = shards[transform->source[j]];
    for (uint32_t r = 0; r < transform->targets; r++) {
        coder->target[r] = shards[transform->target[r]];
        coder->can_stream &= (uintptr_t)coder->target[r] % CACHE_LINE == 0;
    }
    plan_passes(coder, transform, packet);
    return coder;
}

void crs_coder_set_streaming(crs_coder *coder, bool stream) {
    for (uint32_t p = 0; p < coder->pass_count; p++)
        coder->passes[p].stream = stream && coder->can_stream;
}

isa_set crs_coder_isa(const crs_coder *coder) {
    return coder->tier->needs;
}

static void run_range(const crs_coder *coder, span range) {
    while (range.begin < range.end) {
        const bool last = coder->pass_count == 1 || range.end - range.begin < 2 * coder->stripe;
        const span stripe = {range.begin, last ? range.end : range.begin + coder->stripe};
        for (uint32_t p = 0; p < coder->pass_count; p++)
            coder->tier->run(&coder->passes[p], stripe);
        range.begin = stripe.end;
    }
}

void crs_coder_run(const crs_coder *coder, uint32_t threads) {
    if (threads == 1) {
        run_range(coder, (span){0, coder->positions});
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads)
    for (uint32_t part = 0; part < threads; part++)
        run_range(coder, span_share(coder->positions, coder->grain, part, threads));
}

void crs_coder_free(crs_coder *coder) {
    if (!coder)
        return;
    free(coder->tables);
    free(coder->passes);
    free(coder);
}
