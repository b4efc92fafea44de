/* The copy loop, written once over a tier's vector operations. */
#ifndef ALGOS_COPY_COPY_INL_H
#define ALGOS_COPY_COPY_INL_H

#include "algos/copy/copy.h"

#include <string.h>

enum {
    /* One stream leaves a core waiting on memory; several keep more requests in flight. */
    COPY_STREAMS = 4,
    COPY_CACHED_STEP_BYTES = 256,
};

static size_t copy_streamed(uint8_t *to, const uint8_t *from, size_t bytes, size_t ahead) {
    ASSERT(bytes < CACHE_LINE || is_aligned(to, CACHE_LINE));
    /* An odd number of lines keeps the streams in different cache sets. */
    const size_t lines = bytes / CACHE_LINE / COPY_STREAMS;
    const size_t part = (lines ? (lines - 1) | 1 : 0) * CACHE_LINE;
    for (size_t line = 0; line < part; line += CACHE_LINE) {
        const uint8_t *later = from + line + ahead;
        __asm__("" : "+r"(later)); /* GCC otherwise keeps a sum for each stream, and spills them */
        UNROLL
        for (size_t s = 0; s < COPY_STREAMS; s++)
            __builtin_prefetch(later + s * part);
        UNROLL
        for (size_t s = 0; s < COPY_STREAMS; s++) {
            const size_t at = s * part + line;
            UNROLL
            for (size_t i = 0; i < CACHE_LINE; i += VEC_BYTES)
                vec_stream(to + at + i, vec_load(from + at + i));
        }
    }
    vec_stream_end();
    return COPY_STREAMS * part;
}

static size_t copy_cached(uint8_t *to, const uint8_t *from, size_t bytes) {
    size_t at = 0;
    for (; at + COPY_CACHED_STEP_BYTES <= bytes; at += COPY_CACHED_STEP_BYTES) {
        UNROLL
        for (size_t i = 0; i < COPY_CACHED_STEP_BYTES; i += VEC_BYTES)
            vec_store(to + at + i, vec_load(from + at + i));
    }
    return at;
}

static void copy_range(uint8_t *to, const uint8_t *from, size_t bytes, bool stream, size_t ahead) {
    const size_t done =
        stream ? copy_streamed(to, from, bytes, ahead) : copy_cached(to, from, bytes);
    memcpy(to + done, from + done, bytes - done);
}

#endif
