/* Decoding, and the cache of its tables. The first entries of the cache are for one lost shard
 * each, which is the common case, and the rest are a hash table. */
#include "algos/crs/coder.h"

#include <stdlib.h>

#define CACHE_BYTES (16 * MIB)
enum { CACHE_PROBES = 16, HASHED_ENTRIES = CRS_CACHED_DECODERS - PB_CRS_MAX_SHARDS - CACHE_PROBES };

typedef _Atomic(crs_decoder *) cache_entry;

void crs_decoder_free(crs_decoder *decoder) {
    if (decoder)
        free(decoder->product);
    free(decoder);
}

/* A sum over the lost shards, so that their order does not matter. It is below HASHED_ENTRIES. */
static size_t hash_of(const crs_erasures *erasures, const uint8_t *lost, size_t lost_count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < lost_count; i++) {
        const uint64_t bits =
            (2U * lost[i] + 1U + shard_set_has(&erasures->wanted, lost[i])) * 0x9E3779B97F4A7C15U;
        hash += bits ^ bits >> 29;
    }
    return (uint32_t)hash * (uint64_t)HASHED_ENTRIES >> 32;
}

static bool are_same(const crs_erasures *a, const crs_erasures *b) {
    for (size_t i = 0; i < COUNT_OF(a->lost.words); i++) {
        if (a->lost.words[i] != b->lost.words[i] || a->wanted.words[i] != b->wanted.words[i])
            return false;
    }
    return true;
}

/* Returns the cached decoder, or else NULL with the entry where it may go, if one is vacant. */
static crs_decoder *look_up(const pb_crs *coder, const crs_erasures *erasures, size_t hash,
                            cache_entry **vacant) {
    for (size_t probe = 0; probe < CACHE_PROBES; probe++) {
        cache_entry *entry = &coder->memory->decoders[PB_CRS_MAX_SHARDS + hash + probe];
        crs_decoder *found = atomic_load_explicit(entry, memory_order_acquire);
        if (!found)
            *vacant = entry;
        if (!found || are_same(&found->erasures, erasures))
            return found;
    }
    return NULL;
}

static NEVER_INLINE pb_status make_decoder(const pb_crs *coder, const crs_erasures *erasures,
                                           crs_decoder **made) {
    pb_crs_recipe recipe;
    if (!crs_decoding_recipe(&recipe, &coder->code, erasures))
        return PB_ERROR_SHARD;
    /* Targets that are always zero need no survivor, and the caller may have passed none. */
    bool all_zero = recipe.source_count == 1;
    for (uint32_t r = 0; all_zero && r < recipe.target_count; r++)
        all_zero = recipe.coefficients[r] == 0;
    if (all_zero)
        recipe.sources[0] = recipe.targets[0];
    crs_product *product = crs_product_new(&recipe, coder->encoder->tier, coder->runner.packet,
                                           coder->runner.tuning, false);
    *made = product ? malloc(sizeof **made) : NULL;
    if (!*made) {
        free(product);
        return PB_ERROR_MEMORY;
    }
    **made = (crs_decoder){*erasures, product};
    return PB_OK;
}

static bool try_to_keep(const pb_crs *coder, cache_entry *entry, crs_decoder *decoder) {
    const size_t bytes = sizeof *decoder + decoder->product->bytes;
    const bool fits = atomic_fetch_add(&coder->memory->decoder_bytes, bytes) + bytes <= CACHE_BYTES;
    crs_decoder *vacant = NULL;
    if (fits && atomic_compare_exchange_strong(entry, &vacant, decoder))
        return true;
    atomic_fetch_sub(&coder->memory->decoder_bytes, bytes);
    return false;
}

static pb_status rebuild(const pb_crs *coder, const crs_decoder *decoder, uint8_t *const *shards,
                         size_t shard_size) {
    return crs_store(coder, decoder->product, (const uint8_t *const *)shards, shards, 0,
                     shard_size);
}

/* Once the cache is full, a decoder that is not in it lasts for one call. */
static NEVER_INLINE pb_status decode_any(const pb_crs *coder, uint8_t *const *shards,
                                         const uint8_t *lost, size_t lost_count,
                                         size_t shard_size) {
    crs_erasures erasures = {0};
    pb_status status = crs_list_lost(&erasures.lost, &coder->code, lost, lost_count);
    if (status != PB_OK || lost_count == 0)
        return status;
    if (!crs_size_suits(coder, shard_size))
        return PB_ERROR_SHARD_SIZE;
    ASSERT(lost);
    bool wants_any = false;
    for (size_t i = 0; i < lost_count; i++) {
        if (shards[lost[i]])
            shard_set_add(&erasures.wanted, lost[i]);
        wants_any |= shards[lost[i]] != NULL;
    }
    if (!wants_any)
        return PB_OK;
    cache_entry *vacant = lost_count == 1 ? &coder->memory->decoders[lost[0]] : NULL;
    crs_decoder *decoder =
        vacant ? NULL : look_up(coder, &erasures, hash_of(&erasures, lost, lost_count), &vacant);
    if (decoder)
        return rebuild(coder, decoder, shards, shard_size);
    status = make_decoder(coder, &erasures, &decoder);
    if (status != PB_OK)
        return status;
    const bool kept = vacant && try_to_keep(coder, vacant, decoder);
    status = rebuild(coder, decoder, shards, shard_size);
    if (!kept)
        crs_decoder_free(decoder);
    return status;
}

pb_status pb_crs_decode(const pb_crs *coder, uint8_t *const *shards, const uint8_t *lost,
                        size_t lost_count, size_t shard_size) {
    if (!coder || !shards)
        return PB_ERROR_NULL;
    /* Only a shard that exists can have an entry, so finding one has checked its number. */
    const crs_decoder *repair =
        lost_count == 1 && lost
            ? atomic_load_explicit(&coder->memory->decoders[lost[0]], memory_order_acquire)
            : NULL;
    return repair && shards[lost[0]] && crs_size_suits(coder, shard_size)
               ? rebuild(coder, repair, shards, shard_size)
               : decode_any(coder, shards, lost, lost_count, shard_size);
}
