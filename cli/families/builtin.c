#include "cli/families/builtin.h"

#include "datasets/file.h"
#include "datasets/random.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTE = 0xC5 };
#define SMALLEST_PILOT_BYTES (64 * KIB)

void poison_against(uint8_t *restrict output, const uint8_t *restrict expected, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        output[i] = (uint8_t)~expected[i];
}

void guard_set(uint8_t *guard, size_t bytes) {
    memset(guard, GUARD_BYTE, bytes);
}

bool guard_intact(const uint8_t *guard, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        if (guard[i] != GUARD_BYTE)
            return false;
    }
    return true;
}

bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, pb_error *error) {
    if (memcmp(found, expected, bytes) == 0)
        return true;
    size_t at = 0;
    while (found[at] == expected[at])
        at++;
    return FAIL(error, ERROR_WRONG, "byte %zu is 0x%02X, not 0x%02X", at, found[at], expected[at]);
}

void *make_bytes(const cJSON *params, const input_source *source, pb_error *error) {
    const size_t size = json_integer(params, "size");
    uint8_t *bytes = buffer_new(size, error);
    if (bytes && !source->path)
        random_bytes(bytes, size, source->seed);
    if (bytes && source->path && !file_read(source->path, bytes, size, error)) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

bool shrink_size(cJSON *params) {
    const size_t size = json_integer(params, "size");
    json_set_integer(params, "size", size / 4);
    return size > SMALLEST_PILOT_BYTES;
}

void say_once(const char *format, ...) {
    static char last[1024];
    va_list arguments;
    va_start(arguments, format);
    char *text = text_flatten(text_from_list(format, arguments));
    va_end(arguments);
    if (strncmp(text, last, sizeof last - 1) != 0)
        fprintf(stderr, "pbench: %s\n", text);
    snprintf(last, sizeof last, "%s", text);
    free(text);
}
