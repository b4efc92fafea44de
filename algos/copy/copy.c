#include "algos/copy/copy.h"

const copy_tier *copy_pick_tier(isa_set isa) {
#if defined(__x86_64__)
    if (isa & ISA_AVX512)
        return &copy_avx512;
    if (isa & ISA_AVX2)
        return &copy_avx2;
#elif defined(__aarch64__)
    if (isa & ISA_NEON)
        return &copy_neon;
#endif
    return &copy_scalar;
}

void copy_run(const copy_tier *tier, uint8_t *to, const uint8_t *from, size_t bytes, bool stream,
              uint32_t threads) {
    if (threads == 1) {
        tier->run(to, from, bytes, stream);
        return;
    }
#pragma omp parallel for schedule(static) num_threads(threads)
    for (uint32_t part = 0; part < threads; part++) {
        const span share = span_share(bytes, CACHE_LINE, part, threads);
        tier->run(to + share.begin, from + share.begin, share.end - share.begin, stream);
    }
}
