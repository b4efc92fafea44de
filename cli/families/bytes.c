#include "cli/families/bytes.h"

#include "cli/machine/capacity.h"
#include "datasets/file.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/parallel.h"

#include <stdlib.h>
#include <string.h>

#define SMALLEST_PILOT_BYTES (64 * KIB)

void *bytes_read(const char *path, const params *typed, params *found, error_info *error) {
    (void)typed;
    size_t size = 0;
    const bool sound =
        file_size(path, &size, error) &&
        (size > 0 || FAIL(error, ERROR_INPUT, "%s is empty: there is nothing to encode", path)) &&
        (size < memory_available() ||
         FAIL(error, ERROR_CAPACITY, "%s is larger than the memory that is available", path));
    uint8_t *bytes = sound ? buffer_new(size, error) : NULL;
    params_set_integer(found, "size", size);
    if (bytes && file_read(path, bytes, size, error))
        return bytes;
    free(bytes);
    return NULL;
}

void *bytes_make_input(const params *point, void *file, uint64_t seed, error_info *error) {
    const size_t size = params_integer(point, "size");
    uint8_t *bytes = file ? file : buffer_new(size, error);
    if (bytes && !file)
        random_bytes(bytes, size, seed);
    return bytes;
}

void bytes_free_input(void *input, const void *file) {
    if (!file)
        free(input);
}

bool bytes_shrink(params *point) {
    const size_t size = params_integer(point, "size");
    params_set_integer(point, "size", size / 4);
    return size > SMALLEST_PILOT_BYTES;
}

static void fill(uint8_t *output, span share, int byte) {
    memset(output + share.begin, byte, share.end - share.begin);
}

void bytes_poison(uint8_t *output, size_t bytes, const repetition *next) {
    const uint32_t threads = next->threads;
    FOR_EACH_PART(threads, fill(output, span_share(bytes, CACHE_LINE, part, threads),
                                next->input % 2 ? 0xA5 : 0x5A));
}

static void compare(const uint8_t *a, const uint8_t *b, span share, _Atomic bool *differs) {
    if (memcmp(a + share.begin, b + share.begin, share.end - share.begin) != 0)
        *differs = true;
}

bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, uint32_t threads,
                 error_info *error) {
    _Atomic bool differs = false;
    FOR_EACH_PART(threads,
                  compare(found, expected, span_share(bytes, CACHE_LINE, part, threads), &differs));
    if (!differs)
        return true;
    size_t at = 0;
    while (at + 1 < bytes && found[at] == expected[at]) /* a late thread may have mended it */
        at++;
    return FAIL(error, ERROR_WRONG, "byte %zu is 0x%02X, not 0x%02X", at, found[at], expected[at]);
}
