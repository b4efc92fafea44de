#include "algos/crs/coder.h"

#include "algos/crs/cauchy.h"
#include "algos/runtime/options.h"

#include <stdlib.h>
#include <string.h>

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

/* Packets hold at least one vector and, with `whole`, no part of one. */
static const crs_tier *pick_tier(isa_set isa, size_t packet, bool whole) {
    const crs_tier *const *tier = packet ? packet_tiers : byte_tiers;
    const crs_tier *const *scalar =
        tier + (packet ? COUNT_OF(packet_tiers) : COUNT_OF(byte_tiers)) - 1;
    while (tier < scalar &&
           (!isa_has(isa, (*tier)->needs) ||
            (packet && (whole ? packet % (*tier)->width != 0 : packet < (*tier)->width))))
        tier++;
    return *tier;
}

static bool make_products(pb_crs *coder, const pb_options *options, const crs_tuning *tuning) {
    const isa_set isa = allowed_isa(options);
    const size_t packet = options->packet;
    pb_crs_recipe recipe;
    crs_encoding_recipe(&recipe, &coder->code);
    coder->encoder = crs_product_new(&recipe, pick_tier(isa, packet, false), packet, tuning, false);
    coder->updater = crs_product_new(&recipe, pick_tier(isa, packet, true), packet, tuning, true);
    return coder->encoder && coder->updater;
}

/* Without `rows`, the matrix is the one that the options name. */
static pb_status make_coder(uint32_t k, uint32_t m, const uint8_t *rows, const pb_options *given,
                            pb_crs **coder) {
    pb_options options;
    if (!options_resolve(given, &options))
        return PB_ERROR_OPTIONS;
    if (!crs_code_exists(k, m))
        return PB_ERROR_CODE;
    const tuning *tuning = options_tuning(&options);
    pb_crs *made = malloc(sizeof *made + (size_t)k * m);
    if (!made)
        return PB_ERROR_MEMORY;
    *made = (pb_crs){{k, m, made->rows, .is_cauchy = !rows},
                     .profile = profile_hold(options.profile),
                     .memory = aligned_alloc(CACHE_LINE, sizeof(crs_memory))};
    if (rows)
        memcpy(made->rows, rows, (size_t)k * m);
    else
        crs_fill_cauchy(made->rows, options.matrix, k, m);
    if (made->memory)
        memset(made->memory, 0, sizeof *made->memory);
    if (!made->memory || !make_products(made, &options, &tuning->crs)) {
        pb_crs_free(made);
        return PB_ERROR_MEMORY;
    }
    made->runner = crs_runner_of(&options, tuning, k, m, made->memory->races);
    *coder = made;
    return PB_OK;
}

pb_status pb_crs_new(uint32_t k, uint32_t m, const pb_options *options, pb_crs **coder) {
    if (!coder)
        return PB_ERROR_NULL;
    *coder = NULL;
    return make_coder(k, m, NULL, options, coder);
}

pb_status pb_crs_from_matrix(uint32_t k, uint32_t m, const uint8_t *rows, const pb_options *options,
                             pb_crs **coder) {
    if (!coder)
        return PB_ERROR_NULL;
    *coder = NULL;
    return rows ? make_coder(k, m, rows, options, coder) : PB_ERROR_NULL;
}

void pb_crs_free(pb_crs *coder) {
    if (!coder)
        return;
    for (size_t i = 0; coder->memory && i < CRS_CACHED_DECODERS; i++)
        crs_decoder_free(atomic_load_explicit(&coder->memory->decoders[i], memory_order_acquire));
    free(coder->memory);
    free(coder->encoder);
    free(coder->updater);
    profile_release(coder->profile);
    free(coder);
}

uint32_t pb_crs_isa(const pb_crs *coder) {
    return coder ? coder->encoder->tier->needs : 0;
}

pb_status pb_crs_recipe_of(const pb_crs *coder, const uint8_t *lost, size_t lost_count,
                           pb_crs_recipe *recipe) {
    return coder ? crs_find_recipe(&coder->code, lost, lost_count, recipe) : PB_ERROR_NULL;
}

pb_status pb_crs_encode(const pb_crs *coder, const uint8_t *const *data, uint8_t *const *parity,
                        size_t shard_size) {
    if (!coder || !data || !parity)
        return PB_ERROR_NULL;
    if (!crs_size_suits(coder, shard_size))
        return PB_ERROR_SHARD_SIZE;
    return crs_store(coder, coder->encoder, data, parity, coder->code.k, shard_size);
}

pb_status pb_crs_update(const pb_crs *coder, uint32_t index, const uint8_t *before,
                        const uint8_t *after, uint8_t *const *parity, size_t shard_size) {
    if (!coder || !parity)
        return PB_ERROR_NULL;
    if (index >= coder->code.k)
        return PB_ERROR_SHARD;
    if (!crs_size_suits(coder, shard_size))
        return PB_ERROR_SHARD_SIZE;
    size_t present = 0;
    while (present < coder->code.m && parity[present])
        present++;
    if (!after || present < coder->code.m)
        return shard_size ? PB_ERROR_NULL : PB_OK;
    crs_job job = {(const uint8_t *[]){after, before}, parity, CRS_ADD, .column = index,
                   .adds_sources = before != NULL};
    crs_run(&coder->runner, coder->updater, &job, shard_size);
    return PB_OK;
}
