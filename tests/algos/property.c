#include "tests/algos/property.h"

#include "datasets/random.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TIER_ABSENT = 77, GUARD_BYTE = 0x3C };
#ifndef __has_feature
#define __has_feature(name) 0
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define TRAILING_GUARD_BYTES 0
#else
#define TRAILING_GUARD_BYTES CACHE_LINE
#endif

static char current_case[256];
static const char *current_profile = "";
static uint64_t seed = 1;

uint64_t next_random(void) {
    static uint64_t drawn;
    return random_at(seed, drawn++);
}

size_t random_between(size_t low, size_t high) {
    return low + next_random() % (high - low + 1);
}

void describe_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void describe_profile(const char *text) {
    current_profile = text;
}

void fail_case(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s fails for %s\n%s", file, line, condition, current_case,
            current_profile);
    exit(1);
}

void *guarded_new(size_t bytes, size_t misalignment) {
    const size_t total = CACHE_LINE + misalignment + bytes + TRAILING_GUARD_BYTES;
    void *block = NULL;
    EXPECT(misalignment < CACHE_LINE && posix_memalign(&block, CACHE_LINE, total) == 0);
    return (uint8_t *)memset(block, GUARD_BYTE, total) + CACHE_LINE + misalignment;
}

void guarded_free(void *buffer, size_t bytes) {
    uint8_t *start = buffer;
    uint8_t *block = start - (uintptr_t)start % CACHE_LINE - CACHE_LINE;
    for (const uint8_t *byte = block; byte < start; byte++)
        EXPECT(*byte == GUARD_BYTE);
    for (const uint8_t *byte = start + bytes; byte < start + bytes + TRAILING_GUARD_BYTES; byte++)
        EXPECT(*byte == GUARD_BYTE);
    free(block);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4)
        return 2;
    if (argc == 4)
        seed = strtoull(argv[3], NULL, 10);
    const uint32_t tiers[] = {0,
                              PB_ISA_NEON,
                              PB_ISA_AVX2,
                              PB_ISA_AVX2 | PB_ISA_GFNI,
                              PB_ISA_AVX2 | PB_ISA_AVX512,
                              PB_ISA_AVX2 | PB_ISA_AVX512 | PB_ISA_GFNI};
    for (size_t i = 0; i < COUNT_OF(tiers); i++) {
        if (strcmp(pb_isa_name(tiers[i]), argv[1]) != 0)
            continue;
        if (tiers[i] & ~pb_cpu_isa())
            return EXIT_TIER_ABSENT;
        check_properties(tiers[i], (uint32_t)strtoul(argv[2], NULL, 10));
        return 0;
    }
    return 2;
}
