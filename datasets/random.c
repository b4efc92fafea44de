#include "datasets/random.h"

#include <string.h>

void random_bytes(uint8_t *bytes, size_t count, uint64_t seed) {
    const size_t words = count / sizeof(uint64_t);
    for (size_t i = 0; i < words; i++) {
        const uint64_t word = random_at(seed, i);
        memcpy(bytes + i * sizeof word, &word, sizeof word);
    }
    const uint64_t last = random_at(seed, words);
    memcpy(bytes + words * sizeof last, &last, count % sizeof last);
}
