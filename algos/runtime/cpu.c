#include "algos/runtime/cpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TYPICAL_LAST_CACHE_BYTES (16 * MIB)

isa_set cpu_features(void) {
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

const char *isa_name(isa_set set) {
    if (set & ISA_AVX512)
        return set & ISA_GFNI ? "avx512-gfni" : "avx512";
    if (set & ISA_AVX2)
        return set & ISA_GFNI ? "avx2-gfni" : "avx2";
    return set & ISA_NEON ? "neon" : "scalar";
}

enum { ATTRIBUTE_BYTES = 32 };

static bool read_cache_attribute(uint32_t index, const char *name, char text[ATTRIBUTE_BYTES]) {
    char path[96];
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%u/%s", index, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    const bool ok = fgets(text, ATTRIBUTE_BYTES, file) != NULL;
    fclose(file);
    return ok;
}

/* sysconf() is no use here: on chiplet CPUs it adds up caches that one core cannot reach. */
size_t cpu_cache_bytes(uint32_t level) {
    char text[ATTRIBUTE_BYTES];
    for (uint32_t index = 0; read_cache_attribute(index, "level", text); index++) {
        if (strtoul(text, NULL, 10) == level && read_cache_attribute(index, "type", text) &&
            strcmp(text, "Instruction\n") != 0 && read_cache_attribute(index, "size", text))
            return strtoul(text, NULL, 10) * KIB;
    }
    return 0;
}

size_t cpu_last_cache_bytes(void) {
    const size_t bytes = max_size(cpu_cache_bytes(2), cpu_cache_bytes(3));
    return bytes ? bytes : TYPICAL_LAST_CACHE_BYTES;
}

/* Streaming stores save reading each line before it is overwritten, but cost up to 3x while the
 * job would have stayed in cache. Other cores share that cache, so a job counts on half of it. */
bool cpu_should_stream(size_t footprint) {
    return footprint > cpu_last_cache_bytes() / 2;
}
