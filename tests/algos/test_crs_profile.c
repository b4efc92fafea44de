/* A profile can say all that the coder's options `prefetch` and `stores` can, and they override it.
 * Only speed depends on this, so nothing else would miss it. */
#include "tests/algos/property.h"

#include "algos/crs/coder.h"

#include <string.h>

#define GREEDY                                                                                     \
    "crs.prefetch_way = 5\n crs.packet_prefetch_way = 3\n crs.stores = 2\n crs.packet_stores = "   \
    "2\n"                                                                                          \
    "crs.l1_prefetch_bytes = 65536\n crs.run_prefetch_bytes = 64\n"

/* What a coder does with a large stripe. */
typedef struct {
    crs_walk walk;
    size_t distance;
    pb_stores stores;
} habits;

static habits habits_of(pb_options options, const char *settings) {
    char text[256] = "version = 1\n";
    strncat(text, settings, sizeof text - strlen(text) - 1);
    pb_profile *profile = NULL;
    EXPECT(pb_profile_parse(text, strlen(text), &profile, NULL) == PB_OK);
    options.profile = profile;
    pb_crs *coder = NULL;
    EXPECT(pb_crs_new(4, 2, &options, &coder) == PB_OK);
    pb_profile_free(profile);
    const crs_runner *runner = &coder->runner;
    const crs_walk walk = runner->fixed_walk;
    const habits found = {walk, walk < CRS_WALK_COUNT ? runner->distances[walk] : 0,
                          runner->stores};
    pb_crs_free(coder);
    return found;
}

static bool are_same(habits a, habits b) {
    return a.walk == b.walk && a.distance == b.distance && a.stores == b.stores;
}

void check_properties(uint32_t isa, uint32_t rounds) {
    (void)rounds;
    static const struct {
        uint32_t packet;
        int32_t prefetch;
        pb_stores stores;
        const char *settings;
    } twins[] = {
        {0, -1, PB_STORES_CACHED, "crs.prefetch_way = 1\n crs.stores = 1"},
        {0, 1, PB_STORES_STREAMING, "crs.prefetch_way = 2\n crs.stores = 2"},
        {0, 64, PB_STORES_CACHED,
         "crs.prefetch_way = 3\n crs.l1_prefetch_bytes = 64\n crs.stores = 1"},
        {0, 4096, PB_STORES_CACHED,
         "crs.prefetch_way = 5\n crs.run_prefetch_bytes = 4096\n crs.stores = 1"},
        {64, -1, PB_STORES_STREAMING, "crs.packet_prefetch_way = 1\n crs.packet_stores = 2"},
        {64, 64, PB_STORES_CACHED,
         "crs.packet_prefetch_way = 3\n crs.packet_prefetch_bytes = 64\n crs.packet_stores = 1"},
    };
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        describe_case("%s", twins[i].settings);
        const pb_options plain = {.disabled_isa = ~isa, .packet = twins[i].packet};
        pb_options chosen = plain;
        chosen.prefetch = twins[i].prefetch;
        chosen.stores = twins[i].stores;
        const habits by_options = habits_of(chosen, "");
        EXPECT(!are_same(by_options, habits_of(plain, "")));
        EXPECT(are_same(by_options, habits_of(plain, twins[i].settings)));
        EXPECT(are_same(by_options, habits_of(chosen, GREEDY)));
    }
    /* Which distances the option fetches into L2 depends on the machine. */
    describe_case("fetching into L2");
    EXPECT(
        are_same(habits_of((pb_options){0}, "crs.prefetch_way = 4\n crs.l2_prefetch_bytes = 640"),
                 (habits){CRS_FETCH_INTO_L2, 640, PB_STORES_AUTO}));
}
