/* What the families whose input is plain bytes share. */
#ifndef CLI_FAMILIES_BYTES_H
#define CLI_FAMILIES_BYTES_H

#include "cli/model/family.h"

#define SIZES_AXIS(about)                                                                          \
    {                                                                                              \
        .option = "sizes", .key = "size", .value_name = "BYTES,…", .help = (about),                \
        .fallback = "32K..256M", .kind = AXIS_BYTES, .allowed = {1, MAX_SIZE_BYTES},               \
        .generated = true                                                                          \
    }

/* Hooks for a point with a "size": the bytes of --input as they are, or else random ones. */
void *bytes_read(const char *path, const params *typed, params *found, error_info *error);
void *bytes_make_input(const params *point, void *file, uint64_t seed, error_info *error);
void bytes_free_input(void *input, const void *file);
bool bytes_shrink(params *point);

/* Fills an output with a byte that differs from one input to the next, so that no unwritten byte
 * can be right twice running. */
void bytes_poison(uint8_t *output, size_t bytes, const repetition *next);

/* Fails with ERROR_WRONG, naming the first byte that differs. */
bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, uint32_t threads,
                 error_info *error);

#endif
