/* A plain coder for streams of stripes, and the ways in which one can go wrong. */
#include "pbench.h"

enum {
    RIGHT,
    SKIPS_LAST_STRIPE,
    READS_FIRST_STRIPE,
    DROPS_OLD_PARITY,
    OVERRUNS,
    TRUSTS_ALL,
    TRUSTS_NONE,
    SKIPS_LAST_BYTE,
    SKIPS_FIRST_PARITY,
    MENDS
};

static uint8_t times(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (; b; b /= 2, a = a << 1 ^ (a & 0x80 ? 0x11D : 0))
        product ^= b % 2 ? a : 0;
    return (uint8_t)product;
}

static uint8_t target_byte(const pbench_job *job, uint8_t *const *from, size_t r, size_t i) {
    const pbench_crs *crs = job->crs;
    const uint8_t *row = crs->coefficients + r * crs->k;
    if (crs->update)
        return (job->variant == DROPS_OLD_PARITY ? 0 : from[crs->k + r][i]) ^
               times(row[crs->changed], from[crs->k + crs->m][i]);
    uint8_t sum = 0;
    for (size_t j = 0; j < crs->k; j++)
        sum ^= times(row[j], from[crs->sources[j]][i]);
    return sum;
}

static uint8_t mismatches(const pbench_job *job, uint8_t *const *shards, uint8_t *const *from) {
    const pbench_crs *crs = job->crs;
    uint8_t found = job->variant == TRUSTS_NONE;
    for (size_t r = job->variant == SKIPS_FIRST_PARITY; r < crs->m; r++) {
        for (size_t i = 0; i + (job->variant == SKIPS_LAST_BYTE) < crs->shard_size; i++) {
            const uint8_t sum = target_byte(job, from, r, i);
            found |= shards[crs->k + r][i] != sum;
            if (job->variant == MENDS)
                shards[crs->k + r][i] = sum;
        }
    }
    return found && job->variant != TRUSTS_ALL;
}

static pbench_status run(pbench_job *job) {
    const pbench_crs *crs = job->crs;
    for (size_t i = 0; i < crs->stripes * crs->stripe_shards; i++) {
        if ((uintptr_t)crs->shards[i] % 4096)
            return pbench_skip(job, "a shard does not start on a page");
    }
    for (size_t stripe = 0; stripe + (job->variant == SKIPS_LAST_STRIPE) < crs->stripes; stripe++) {
        uint8_t *const *shards = crs->shards + stripe * crs->stripe_shards;
        uint8_t *const *from = job->variant == READS_FIRST_STRIPE ? crs->shards : shards;
        if (crs->verify)
            crs->mismatches[stripe] = mismatches(job, shards, from);
        for (size_t r = 0; !crs->verify && r < crs->target_count; r++) {
            for (size_t i = 0; i < crs->shard_size; i++)
                shards[crs->targets[r]][i] = target_byte(job, from, r, i);
        }
    }
    if (job->variant == OVERRUNS)
        crs->shards[crs->targets[crs->target_count - 1]][crs->shard_size]++;
    return PBENCH_OK;
}

#define CODER(title, kind)                                                                         \
    {                                                                                              \
        .name = (title), .family = "crs",                                                          \
        .flags = PBENCH_STRIPES | PBENCH_UPDATES | PBENCH_VERIFIES, .run = run, .variant = (kind)  \
    }

static const pbench_impl impls[] = {CODER("right", RIGHT),
                                    CODER("skips-last-stripe", SKIPS_LAST_STRIPE),
                                    CODER("reads-first-stripe", READS_FIRST_STRIPE),
                                    CODER("drops-old-parity", DROPS_OLD_PARITY),
                                    CODER("overruns", OVERRUNS),
                                    CODER("trusts-all", TRUSTS_ALL),
                                    CODER("trusts-none", TRUSTS_NONE),
                                    CODER("skips-last-byte", SKIPS_LAST_BYTE),
                                    CODER("skips-first-parity", SKIPS_FIRST_PARITY),
                                    CODER("mends", MENDS)};
PBENCH_PLUGIN(impls, NULL);
