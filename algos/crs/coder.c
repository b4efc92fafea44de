/* The public calls of the CPU coder, and its cache of decoding tables. */
#include "algos/crs/product.h"
#include "algos/runtime/options.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_BYTES (16 * MIB)
enum {
    CACHE_ENTRIES = 2048, /* a 10+4 code has 1,470 sets of lost shards */
    CACHE_PROBES = 16,
};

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

/* Entries are only ever added, each by one compare-and-swap, so readers need no lock. Once the
 * cache is full, a decoder that is not in it lasts for one call. Repairs of one shard are the
 * common case, and have the first entries to themselves. */
typedef struct {
    atomic_size_t bytes;
    _Atomic(crs_product *) entries[CACHE_ENTRIES];
} decoder_cache;

struct pb_crs {
    uint32_t k, m;
    pb_options options;
    crs_product *encoder, *updater;
    decoder_cache *decoders;
    uint8_t matrix[]; /* m rows of k */
};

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

pb_status pb_crs_new(uint32_t k, uint32_t m, const pb_options *options, pb_crs **coder) {
    if (!coder)
        return PB_ERROR_NULL;
    *coder = NULL;
    pb_options chosen;
    pb_crs_recipe recipe;
    const pb_status status = options_resolve(options, &chosen)
                                 ? pb_crs_solve(k, m, chosen.matrix, NULL, 0, &recipe)
                                 : PB_ERROR_OPTIONS;
    if (status != PB_OK)
        return status;
    pb_crs *made = malloc(sizeof *made + (size_t)k * m);
    if (!made)
        return PB_ERROR_MEMORY;
    const isa_set isa = allowed_isa(&chosen);
    const size_t packet = chosen.packet;
    *made = (pb_crs){k,
                     m,
                     chosen,
                     crs_product_new(&recipe, pick_tier(isa, packet, false), &chosen, false),
                     crs_product_new(&recipe, pick_tier(isa, packet, true), &chosen, true),
                     calloc(1, sizeof(decoder_cache))};
    memcpy(made->matrix, recipe.coefficients, (size_t)k * m);
    if (!made->encoder || !made->updater || !made->decoders) {
        pb_crs_free(made);
        return PB_ERROR_MEMORY;
    }
    *coder = made;
    return PB_OK;
}

void pb_crs_free(pb_crs *coder) {
    if (!coder)
        return;
    for (size_t i = 0; coder->decoders && i < CACHE_ENTRIES; i++)
        free(atomic_load_explicit(&coder->decoders->entries[i], memory_order_acquire));
    free(coder->decoders);
    free(coder->encoder);
    free(coder->updater);
    free(coder);
}

uint32_t pb_crs_isa(const pb_crs *coder) {
    return coder ? coder->encoder->tier->needs : 0;
}

static pb_status check_stripe(const pb_crs *coder, const crs_stripe *stripe, uint32_t sources,
                              uint32_t targets) {
    if (coder->options.packet && stripe->bytes % (8 * (size_t)coder->options.packet))
        return PB_ERROR_SHARD_SIZE;
    if (!stripe->source || !stripe->target)
        return PB_ERROR_NULL;
    uintptr_t least = UINTPTR_MAX;
    for (uint32_t j = 0; j < sources; j++)
        least = min_size(least, (uintptr_t)stripe->source[j]);
    for (uint32_t r = 0; r < targets; r++)
        least = min_size(least, (uintptr_t)stripe->target[r]);
    return least == 0 && stripe->bytes > 0 ? PB_ERROR_NULL : PB_OK;
}

static pb_status run_product(const pb_crs *coder, const crs_product *product, crs_stripe stripe) {
    const pb_status status = check_stripe(coder, &stripe, coder->k, product->target_count);
    if (status == PB_OK)
        crs_product_run(product, &stripe, &coder->options);
    return status;
}

pb_status pb_crs_encode(const pb_crs *coder, const uint8_t *const *data, uint8_t *const *parity,
                        size_t shard_size) {
    return coder ? run_product(coder, coder->encoder, (crs_stripe){data, parity, shard_size})
                 : PB_ERROR_NULL;
}

pb_status pb_crs_update(const pb_crs *coder, uint32_t index, const uint8_t *before,
                        const uint8_t *after, uint8_t *const *parity, size_t shard_size) {
    if (!coder)
        return PB_ERROR_NULL;
    const crs_stripe stripe = {(const uint8_t *[]){after, before}, parity, shard_size};
    const pb_status status =
        index < coder->k ? check_stripe(coder, &stripe, 1, coder->m) : PB_ERROR_SHARD;
    if (status == PB_OK)
        crs_product_update(coder->updater, &stripe, before ? 2 : 1, index, &coder->options);
    return status;
}

static size_t hash_of(const shard_set *set) {
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        hash = (hash ^ hash >> 32 ^ set->words[i]) * 0x9E3779B97F4A7C15U;
    return hash >> 40;
}

static bool rebuilds(const crs_product *product, const shard_set *lost) {
    bool same = product->target_count == lost->count;
    for (uint32_t r = 0; same && r < lost->count; r++)
        same = shard_set_has(lost, product->targets[r]);
    return same;
}

static __attribute__((noinline)) crs_product *make_decoder(const pb_crs *coder,
                                                           const shard_set *lost) {
    pb_crs_recipe recipe;
    memcpy(recipe.coefficients, coder->matrix, (size_t)coder->k * coder->m);
    crs_solve_for(&recipe, coder->k, coder->m, lost);
    return crs_product_new(&recipe, coder->encoder->tier, &coder->options, false);
}

static bool try_to_keep(const pb_crs *coder, _Atomic(crs_product *) *entry, crs_product *decoder) {
    const size_t bytes = crs_product_bytes(decoder->tier, coder->k, decoder->target_count);
    const bool fits = atomic_fetch_add(&coder->decoders->bytes, bytes) + bytes <= CACHE_BYTES;
    crs_product *vacant = NULL;
    if (fits && atomic_compare_exchange_strong(entry, &vacant, decoder))
        return true;
    atomic_fetch_sub(&coder->decoders->bytes, bytes);
    return false;
}

/* A decoder that could not be kept is also left in `temporary`, for the caller to free. */
static const crs_product *find_decoder(const pb_crs *coder, const shard_set *lost, uint8_t first,
                                       crs_product **temporary) {
    _Atomic(crs_product *) *entry = NULL;
    const crs_product *found = NULL;
    const size_t hash = hash_of(lost);
    for (size_t probe = 0; probe < CACHE_PROBES && (probe == 0 || found); probe++) {
        const size_t hashed = (hash + probe) % (CACHE_ENTRIES - PB_CRS_MAX_SHARDS);
        entry = &coder->decoders->entries[lost->count == 1 ? first : PB_CRS_MAX_SHARDS + hashed];
        found = atomic_load_explicit(entry, memory_order_acquire);
        if (found && rebuilds(found, lost))
            return found;
    }
    crs_product *decoder = make_decoder(coder, lost);
    if (decoder && (found || !try_to_keep(coder, entry, decoder)))
        *temporary = decoder;
    return decoder;
}

pb_status pb_crs_decode(const pb_crs *coder, uint8_t *const *shards, const uint8_t *lost,
                        size_t lost_count, size_t shard_size) {
    shard_set set;
    pb_status status = coder && shards ? shard_set_init(&set, coder->k, coder->m, lost, lost_count)
                                       : PB_ERROR_NULL;
    if (status != PB_OK || lost_count == 0)
        return status;
    crs_product *temporary = NULL;
    const crs_product *decoder = find_decoder(coder, &set, lost[0], &temporary);
    if (!decoder)
        return PB_ERROR_MEMORY;
    const uint8_t *source[PB_CRS_MAX_SHARDS];
    uint8_t *target[PB_CRS_MAX_SHARDS];
    for (uint32_t j = 0; j < coder->k; j++)
        source[j] = shards[decoder->sources[j]];
    for (uint32_t r = 0; r < decoder->target_count; r++)
        target[r] = shards[decoder->targets[r]];
    status = run_product(coder, decoder, (crs_stripe){source, target, shard_size});
    free(temporary);
    return status;
}
