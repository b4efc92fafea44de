/* What the built-in families share. */
#ifndef CLI_FAMILIES_BUILTIN_H
#define CLI_FAMILIES_BUILTIN_H

#include "cli/measure/trial.h"

/* Sets `output` to the complement of `expected`, so that every byte left unwritten is wrong. */
void poison_against(uint8_t *restrict output, const uint8_t *restrict expected, size_t bytes);

/* Bytes that follow a buffer, to show a write past its end. */
void guard_set(uint8_t *guard, size_t bytes);
bool guard_intact(const uint8_t *guard, size_t bytes);

/* Fails with ERROR_WRONG, naming the first byte that differs. */
bool bytes_match(const uint8_t *found, const uint8_t *expected, size_t bytes, pb_error *error);

/* The `size` bytes of an --input file, or else random ones. Free them. */
void *make_bytes(const cJSON *params, const input_source *source, pb_error *error);

/* A `shrink` that quarters `size`. */
bool shrink_size(cJSON *params);

/* Tells the user how their file was read, once however often it is. */
void say_once(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
