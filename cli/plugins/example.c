/* A complete plug-in: the textbook Reed-Solomon coder, for encoding and decoding.
 *
 *     cc -O2 -shared -fPIC example.c -o example.so
 *     pbench run --plugin ./example.so --algo example,crs-gf --backend seq --sizes 1M */
#include "pbench.h"

#include <string.h>

static uint8_t products[256][256];

static pbench_status prepare(pbench_job *job) {
    for (uint32_t a = 0; a < 256; a++) {
        for (uint32_t b = 1; b < 256; b++) {
            const uint32_t half = products[a][b / 2];
            products[a][b] = (uint8_t)(half << 1 ^ (half & 0x80 ? 0x11D : 0) ^ (b & 1 ? a : 0));
        }
    }
    job->tier = "scalar";
    return PBENCH_OK;
}

static pbench_status run(pbench_job *job) {
    const pbench_crs crs = *job->crs;
    for (size_t r = 0; r < crs.target_count; r++) {
        uint8_t *target = crs.shards[crs.targets[r]];
        memset(target, 0, crs.shard_size);
        for (size_t j = 0; j < crs.k; j++) {
            const uint8_t *source = crs.shards[crs.sources[j]];
            const uint8_t *times = products[crs.coefficients[r * crs.k + j]];
            for (size_t i = 0; i < crs.shard_size; i++)
                target[i] ^= times[source[i]];
        }
    }
    return PBENCH_OK;
}

static const pbench_impl impls[] = {
    {.name = "example", .family = "crs", .backend = PBENCH_SEQ, .prepare = prepare, .run = run},
};
PBENCH_PLUGIN(impls, NULL);
