#include "algos/crs/product.h"

#include "algos/crs/pairs.h"
#include "algos/runtime/tuning.h"

#include <stdlib.h>
#include <string.h>

enum { START_BYTES = 256 }; /* of a shard; more would only queue up behind these */

/* A position is a byte, or one byte in each of a block's 8 packets. */
static size_t positions_in(size_t bytes, size_t packet) {
    return packet ? bytes / 8 : bytes;
}

static size_t header_bytes(size_t passes) {
    return round_up(sizeof(crs_product) + passes * sizeof(product_pass), CACHE_LINE);
}

static size_t bytes_for_passes(const crs_tier *tier, uint32_t sources, size_t passes) {
    return header_bytes(passes) + round_up(passes * sources * tier->column_bytes, CACHE_LINE);
}

size_t crs_product_bytes(const crs_tier *tier, uint32_t sources, uint32_t targets) {
    return bytes_for_passes(tier, sources, divide_up(targets, tier->max_rows));
}

static product_pass tabulate_pass(const pb_crs_recipe *recipe, const crs_tier *tier, span share,
                                  bool may_pair, uint8_t *tables) {
    const uint32_t k = recipe->source_count;
    const uint32_t rows = (uint32_t)(share.end - share.begin);
    const uint8_t *matrix = recipe->coefficients + share.begin * k;
    const bool paired = may_pair && tier->takes_pairs && crs_can_pair(matrix, rows, k);
    ASSERT(rows >= 1 && rows <= tier->max_rows && rows <= CRS_MAX_ROWS);
    for (uint32_t j = 0; j < k; j++) {
        uint8_t column[CRS_MAX_ROWS];
        for (uint32_t r = 0; r < rows; r++)
            column[r] = paired ? crs_paired_coefficient(matrix, k, r, j) : matrix[r * k + j];
        tier->tabulate(tables + j * tier->column_bytes, column, rows);
    }
    return (product_pass){tables, (uint32_t)share.begin, rows, paired};
}

static size_t prefetch_distance(int32_t chosen, size_t usual) {
    return (chosen > 0 ? (size_t)chosen : chosen < 0 ? 0 : usual) / CACHE_LINE * CACHE_LINE;
}

crs_product *crs_product_new(const pb_crs_recipe *recipe, const crs_tier *tier,
                             const pb_options *options, bool updater) {
    const tuning *tuning = machine_tuning();
    const size_t packet = options->packet;
    const uint32_t k = recipe->source_count;
    const uint32_t rows = recipe->target_count;
    const size_t passes =
        divide_up(rows, updater ? min_size(tier->max_rows, CRS_MAX_UPDATE_ROWS) : tier->max_rows);
    crs_product *product = aligned_alloc(CACHE_LINE, bytes_for_passes(tier, k, passes));
    if (!product)
        return NULL;
    const size_t grain = packet % CACHE_LINE ? packet : CACHE_LINE;
    const size_t block = positions_in(tuning->crs.block_bytes, packet) / k;
    /* The other kernels fetch only into L1. */
    const size_t near =
        packet || updater ? tuning->crs.prefetch_bytes : tuning->crs.near_prefetch_bytes;
    *product = (crs_product){
        .tier = tier,
        .packet = packet,
        .grain = grain,
        .block = round_up(max_size(block, 1), grain),
        .prefetches_starts = options->prefetch >= 0,
        .prefetch = prefetch_distance(options->prefetch, near),
        .far_prefetch = prefetch_distance(options->prefetch, tuning->crs.far_prefetch_bytes),
        .l1_prefetch = tuning->crs.prefetch_bytes,
        .far_from = tuning->caches.l2_bytes,
        .stream_from = tuning->crs.stream_from_bytes,
        .source_count = k,
        .target_count = rows,
        .pass_count = (uint32_t)passes};
    memcpy(product->sources, recipe->sources, k);
    memcpy(product->targets, recipe->targets, rows);
    uint8_t *tables = (uint8_t *)product + header_bytes(product->pass_count);
    /* Even shares keep the pairs of rows together. */
    const size_t share = round_up(divide_up(rows, product->pass_count), 2);
    for (uint32_t p = 0; p < product->pass_count; p++, tables += k * tier->column_bytes)
        product->passes[p] = tabulate_pass(
            recipe, tier, (span){p * share, min_size((p + 1) * share, rows)}, !updater, tables);
    return product;
}

/* A short shard is mostly its start. Asking for every shard's first lines at once overlaps their
 * misses, and sets the hardware's prefetcher going on each. They go to L2, where they cannot evict
 * each other. */
ALWAYS_INLINE void prefetch_starts(const crs_product *product, const crs_stripe *stripe,
                                   size_t sources, size_t targets) {
    if (!product->prefetches_starts || stripe->bytes < START_BYTES)
        return;
    for (size_t at = 0; at < START_BYTES; at += CACHE_LINE) {
        for (size_t j = 0; j < sources; j++)
            __builtin_prefetch(stripe->source[j] + at, 0, 2);
        for (size_t r = 0; r < targets; r++)
            __builtin_prefetch(stripe->target[r] + at, 0, 2);
    }
}

static crs_pass bind_pass(const crs_product *product, uint32_t p, const crs_stripe *stripe,
                          uint32_t sources) {
    const product_pass *pass = &product->passes[p];
    return (crs_pass){.source = stripe->source,
                      .target = stripe->target + pass->first_row,
                      .tables = pass->tables,
                      .sources = sources,
                      .rows = pass->rows,
                      .packet = product->packet,
                      .paired = pass->paired,
                      .prefetch = product->prefetch};
}

/* Takes a range that is shorter than a vector through padded copies. */
static __attribute__((noinline)) void run_padded(crs_pass pass, span range, size_t width,
                                                 void (*kernel)(const crs_pass *, span)) {
    uint8_t lines[PB_CRS_MAX_SHARDS][CACHE_LINE];
    uint8_t *copies[PB_CRS_MAX_SHARDS];
    const size_t bytes = range.end - range.begin;
    ASSERT(bytes < width && width <= CACHE_LINE && pass.sources + pass.rows <= COUNT_OF(lines));
    for (uint32_t i = 0; i < pass.sources + pass.rows; i++) {
        const uint8_t *shard = i < pass.sources ? pass.source[i] : pass.target[i - pass.sources];
        copies[i] = memcpy(memset(lines[i], 0, CACHE_LINE), shard + range.begin, bytes);
    }
    uint8_t *const *target = pass.target;
    pass.source = (const uint8_t *const *)copies;
    pass.target = copies + pass.sources;
    pass.stream = false;
    kernel(&pass, (span){0, width});
    for (uint32_t r = 0; r < pass.rows; r++)
        memcpy(target[r] + range.begin, lines[pass.sources + r], bytes);
}

static size_t footprint_of(const crs_product *product, const crs_stripe *stripe) {
    return stripe->bytes * (product->source_count + product->target_count);
}

static void run_range(const crs_product *product, const crs_stripe *stripe, bool stream,
                      span range) {
    const crs_tier *tier = product->tier;
    const bool far = !product->packet && footprint_of(product, stripe) > product->far_from;
    while (range.begin < range.end) {
        const bool last = product->pass_count == 1 || range.end - range.begin < 2 * product->block;
        const span block = {range.begin, last ? range.end : range.begin + product->block};
        for (uint32_t p = 0; p < product->pass_count; p++) {
            crs_pass pass = bind_pass(product, p, stripe, product->source_count);
            pass.stream = stream;
            pass.prefetch = far ? product->far_prefetch : product->prefetch;
            pass.prefetch_into_l2 = pass.prefetch > product->l1_prefetch;
            if (!product->packet && block.end - block.begin < tier->width)
                run_padded(pass, block, tier->width, tier->run);
            else
                tier->run(&pass, block);
        }
        range.begin = block.end;
    }
}

static bool should_write_around(const crs_product *product, const crs_stripe *stripe,
                                pb_stores stores) {
    if (stores == PB_STORES_CACHED ||
        (stores == PB_STORES_AUTO && footprint_of(product, stripe) <= product->stream_from))
        return false;
    bool aligned = product->packet % CACHE_LINE == 0;
    for (uint32_t r = 0; r < product->target_count; r++)
        aligned &= is_aligned(stripe->target[r], CACHE_LINE);
    /* Streaming to the same place in several pages at once can be slower than not streaming. */
    const bool collide =
        product->target_count > 1 &&
        ((uintptr_t)stripe->target[0] ^ (uintptr_t)stripe->target[1]) % (4 * KIB) == 0;
    return aligned && (stores == PB_STORES_STREAMING || !collide);
}

/* One thread costs no division, which a small stripe would notice. */
static uint32_t threads_to_use(size_t source_bytes, uint32_t threads) {
    return threads == 1 ? 1
                        : threads_for(source_bytes, machine_tuning()->crs.bytes_per_thread,
                                      usable_threads(threads));
}

static span share_of(const crs_product *product, size_t bytes, uint32_t part, uint32_t parts) {
    const size_t positions = positions_in(bytes, product->packet);
    return parts == 1 ? (span){0, positions} : span_share(positions, product->grain, part, parts);
}

void crs_product_run(const crs_product *product, const crs_stripe *stripe,
                     const pb_options *options) {
    const bool stream = should_write_around(product, stripe, options->stores);
    const uint32_t parts = threads_to_use(stripe->bytes * product->source_count, options->threads);
    if (parts == 1 && !stream)
        prefetch_starts(product, stripe, product->source_count, product->target_count);
    FOR_EACH_PART(
        parts, run_range(product, stripe, stream, share_of(product, stripe->bytes, part, parts)));
}

ALWAYS_INLINE void update_range(const crs_product *product, const crs_stripe *stripe,
                                uint32_t sources, uint32_t column, span range) {
    const crs_tier *tier = product->tier;
    /* Adding twice would undo it, so the last vector cannot overlap the one before. */
    const size_t rest = product->packet ? 0 : (range.end - range.begin) & (tier->width - 1);
    for (uint32_t p = 0; p < product->pass_count; p++) {
        crs_pass pass = bind_pass(product, p, stripe, sources);
        ASSERT(!pass.paired);
        pass.tables += column * tier->column_bytes;
        tier->update(&pass, (span){range.begin, range.end - rest});
        if (rest)
            run_padded(pass, (span){range.end - rest, range.end}, tier->width, tier->update);
    }
}

void crs_product_update(const crs_product *product, const crs_stripe *stripe, uint32_t sources,
                        uint32_t column, const pb_options *options) {
    const uint32_t parts = threads_to_use(stripe->bytes * product->target_count, options->threads);
    if (parts == 1)
        prefetch_starts(product, stripe, sources, product->target_count);
    FOR_EACH_PART(parts, update_range(product, stripe, sources, column,
                                      share_of(product, stripe->bytes, part, parts)));
}
