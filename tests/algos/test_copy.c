#include "tests/algos/property.h"

#include "algos/copy/copy.h"
#include "datasets/random.h"

#include <string.h>

void check_properties(isa_set isa, uint32_t rounds) {
    const copy_tier *tier = copy_pick_tier(isa);
    EXPECT(strncmp(isa_name(tier->isa), isa_name(isa), strlen(isa_name(tier->isa))) == 0);
    for (uint32_t round = 0; round < 4 * rounds; round++) {
        const size_t bytes = random_between(0, round % 2 ? 600 : 40000);
        const bool stream = next_random() & 1;
        const uint32_t threads = (uint32_t)random_between(1, 3);
        describe_case("%zu bytes, stream %d, %u threads", bytes, stream, threads);
        uint8_t *from = guarded_new(bytes, random_between(0, 63));
        uint8_t *to = guarded_new(bytes, 0);
        random_bytes(from, bytes, round);
        copy_run(tier, to, from, bytes, stream, threads);
        EXPECT(memcmp(to, from, bytes) == 0);
        guarded_free(from, bytes);
        guarded_free(to, bytes);
    }
}
