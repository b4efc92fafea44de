#include "algos/runtime/cpu.h"

#include "algos/runtime/tuning.h"

uint32_t pb_cpu_isa(void) {
    isa_set set = 0;
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("popcnt"))
        return set;
    set |= ISA_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        set |= ISA_AVX512;
    if (__builtin_cpu_supports("gfni"))
        set |= ISA_GFNI;
#elif defined(__aarch64__)
    set |= ISA_NEON;
#endif
    return set;
}

const char *pb_isa_name(uint32_t isa) {
    if (isa & ISA_AVX512)
        return isa & ISA_GFNI ? "avx512-gfni" : "avx512";
    if (isa & ISA_AVX2)
        return isa & ISA_GFNI ? "avx2-gfni" : "avx2";
    return isa & ISA_NEON ? "neon" : "scalar";
}

/* The wider x86 tiers are built on AVX2, and go when it does. */
isa_set allowed_isa(const pb_options *options) {
    const isa_set set = pb_cpu_isa() & ~options->disabled_isa;
    return set & ISA_AVX2 ? set : set & ISA_NEON;
}

size_t pb_cache_bytes(uint32_t level) {
    const tuning *tuning = machine_tuning();
    const size_t sizes[] = {tuning->caches.last_bytes, tuning->caches.reported_bytes[0],
                            tuning->caches.reported_bytes[1], tuning->caches.reported_bytes[2]};
    return level < COUNT_OF(sizes) ? sizes[level] : 0;
}
