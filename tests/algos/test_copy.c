#include "tests/algos/property.h"

#include "datasets/random.h"
#include "tests/algos/random_profile.h"

#include <string.h>

void check_properties(uint32_t isa, uint32_t rounds) {
    pb_options options = {.disabled_isa = ~isa};
    const char *tier = pb_isa_name(pb_copy_isa(&options));
    EXPECT(strncmp(tier, pb_isa_name(isa), strlen(tier)) == 0);
    for (uint32_t round = 0; round < 4 * rounds; round++) {
        const size_t bytes = random_between(0, round % 2 ? 600 : 40000);
        options.stores = (pb_stores)random_between(PB_STORES_AUTO, PB_STORES_STREAMING);
        options.threads = (uint32_t)random_between(1, 3);
        describe_case("%zu bytes, stores %d, %u threads", bytes, options.stores, options.threads);
        uint8_t *from = guarded_new(bytes, random_between(0, 63));
        uint8_t *to = guarded_new(bytes, random_between(0, 63));
        random_bytes(from, bytes, round);
        pb_profile *profile = random_profile("copy");
        options.profile = profile;
        EXPECT(pb_copy(to, from, bytes, &options) == PB_OK);
        pb_profile_free(profile);
        EXPECT(memcmp(to, from, bytes) == 0);
        guarded_free(from, bytes);
        guarded_free(to, bytes);
    }
}
