#include "tests/algos/generated.h"

#include "datasets/keys.h"

_Static_assert((int)LAST_DISTRIBUTION == DIST_COUNT - 1, "the tests cover every distribution");

void generate_keys(void *keys, size_t count, pb_type type, uint32_t distribution, uint32_t bits,
                   uint64_t seed) {
    keys_generate(keys, count, type, (key_distribution)distribution, bits, seed);
}
