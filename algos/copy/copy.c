#include "algos/copy/copy.h"

#include "algos/runtime/options.h"

#include <string.h>

/* Fastest first. */
static const copy_tier *const tiers[] = {
#if defined(__x86_64__)
    &copy_avx512, &copy_avx2,
#elif defined(__aarch64__)
    &copy_neon,
#endif
    &copy_scalar};

static const copy_tier *pick_tier(const pb_options *options) {
    const isa_set isa = allowed_isa(options);
    const copy_tier *const *tier = tiers;
    while (tier < &tiers[COUNT_OF(tiers) - 1] && !isa_has(isa, (*tier)->needs))
        tier++;
    return *tier;
}

uint32_t pb_copy_isa(const pb_options *options) {
    pb_options chosen;
    options_resolve(options, &chosen);
    return pick_tier(&chosen)->needs;
}

pb_status pb_copy(void *to, const void *from, size_t bytes, const pb_options *options) {
    pb_options chosen;
    if (!options_resolve(options, &chosen))
        return PB_ERROR_OPTIONS;
    if (bytes == 0)
        return PB_OK;
    if (!to || !from)
        return PB_ERROR_NULL;
    const copy_tier *tier = pick_tier(&chosen);
    const copy_tuning *tuning = &options_tuning(&chosen)->copy;
    const bool stream = should_stream(tuning->stream_from_bytes, chosen.stores, 2 * bytes);
    const size_t head = min_size(-(uintptr_t)to % CACHE_LINE, bytes);
    if (head)
        memcpy(to, from, head);
    const uint32_t parts =
        threads_for(bytes, tuning->bytes_per_thread, usable_threads(chosen.threads));
    FOR_EACH_PART_AMONG(chosen.threads, parts, {
        const span share = parts == 1 ? (span){0, bytes - head}
                                      : span_share(bytes - head, CACHE_LINE, part, parts);
        tier->run((uint8_t *)to + head + share.begin, (const uint8_t *)from + head + share.begin,
                  share.end - share.begin, stream, tuning->prefetch_bytes);
    });
    return PB_OK;
}
