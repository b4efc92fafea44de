/* Each target feeds its input to one of the project's parsers. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "datasets/input/content.h"

/* `choice` is the input's first byte, for picking options. A target defines one of these two. */
void fuzz_text(uint8_t choice, const char *text) __attribute__((weak));
void fuzz_content(uint8_t choice, file_content *content) __attribute__((weak));

#endif
