/* The program's key distributions, for tests that include the library's private headers. Those and
 * the program's headers define some of the same names. */
#ifndef TESTS_ALGOS_GENERATED_H
#define TESTS_ALGOS_GENERATED_H

#include <pbench/algos.h>

enum { LAST_DISTRIBUTION = 17 };

void generate_keys(void *keys, size_t count, pb_type type, uint32_t distribution, uint32_t bits,
                   uint64_t seed);

#endif
