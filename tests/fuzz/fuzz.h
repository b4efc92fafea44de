/* Each target feeds a text to one of the project's parsers. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "datasets/support/base.h"

/* `choice` is the input's first byte, for picking options. */
void fuzz_text(uint8_t choice, const char *text);

#endif
