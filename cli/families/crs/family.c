/* All shards lie in one buffer, with guard bytes between them. */
#include "cli/families/crs/crs.h"

#include "cli/families/builtin.h"
#include "cli/families/crs/reference.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Long shards start this far apart within a page, so that they use different cache sets. */
#define STAGGER_BYTES (5 * CACHE_LINE)
#define STAGGER_FROM_BYTES (8 * KIB)

typedef struct {
    instance base;
    pbench_crs problem;
    size_t size;
    const uint8_t *input;
    uint8_t *parity; /* the reference's */
    uint8_t *shards[PB_CRS_MAX_SHARDS];
    bool is_target[PB_CRS_MAX_SHARDS];
    pb_crs_recipe recipe;
} crs_instance;

static const peer peers[] = {{"isal", "isal"}, {"jerasure", "jerasure"}};

static size_t shard_stride(size_t shard_size) {
    return shard_size < STAGGER_FROM_BYTES ? round_up(shard_size, CACHE_LINE) + CACHE_LINE
                                           : round_up(shard_size, 4 * KIB) + STAGGER_BYTES;
}

static void describe_targets(crs_instance *self, const cJSON *params) {
    pbench_crs *crs = &self->problem;
    uint8_t lost[PB_CRS_MAX_SHARDS];
    const cJSON *shard = NULL;
    cJSON_ArrayForEach (shard, json_get(params, "lost")) {
        lost[crs->lost_count++] = (uint8_t)shard->valueint;
        self->is_target[shard->valueint] = true;
    }
    for (size_t i = 0; crs->lost_count == 0 && i < crs->m; i++)
        self->is_target[crs->k + i] = true;
    pb_crs_solve(crs->k, crs->m, (pb_crs_matrix)crs->matrix, lost, crs->lost_count, &self->recipe);
    crs->target_count = self->recipe.target_count;
    crs->targets = self->recipe.targets;
    crs->sources = self->recipe.sources;
    crs->coefficients = self->recipe.coefficients;
}

static instance *describe(const cJSON *params, const pbench_impl *impl) {
    (void)impl;
    crs_instance *self = array_new(1, sizeof *self);
    pbench_crs *crs = &self->problem;
    *crs = (pbench_crs){.k = (uint32_t)json_integer(params, "k"),
                        .m = (uint32_t)json_integer(params, "m"),
                        .shard_size = json_integer(params, "shard_size"),
                        .stride = shard_stride(json_integer(params, "shard_size")),
                        .packet = json_integer(params, "packet"),
                        .matrix = json_is(params, "matrix", "good")       ? PBENCH_MATRIX_GOOD
                                  : json_is(params, "matrix", "original") ? PBENCH_MATRIX_ORIGINAL
                                                                          : PBENCH_MATRIX_ISAL};
    describe_targets(self, params);
    self->size = json_integer(params, "size");
    self->base = (instance){.problem = crs,
                            .work = (double)self->size,
                            .cost = (double)crs->shard_size * crs->k * crs->target_count,
                            .input_bytes = self->size,
                            .shared_bytes = crs->stride * (crs->k + crs->m),
                            .own_bytes = crs->shard_size * crs->m};
    return &self->base;
}

/* What a shard must hold: these bytes, and then zeros. */
typedef struct {
    const uint8_t *bytes;
    size_t count;
} content;

static content expected(const crs_instance *self, size_t shard) {
    const size_t length = self->problem.shard_size;
    if (shard >= self->problem.k)
        return (content){self->parity + (shard - self->problem.k) * length, length};
    const size_t start = min_size(shard * length, self->size);
    return (content){self->input + start, min_size(length, self->size - start)};
}

static void lay_out(const crs_instance *self, size_t shard) {
    const content wanted = expected(self, shard);
    memcpy(self->shards[shard], wanted.bytes, wanted.count);
    memset(self->shards[shard] + wanted.count, 0,
           round_up(self->problem.shard_size, CACHE_LINE) - wanted.count);
}

static bool bind(instance *base, const void *input, uint8_t *shared, pb_error *error) {
    crs_instance *self = (crs_instance *)base;
    pbench_crs *crs = &self->problem;
    self->input = input;
    self->parity = buffer_new(base->own_bytes, error);
    if (!self->parity)
        return false;
    for (size_t shard = 0; shard < crs->k + crs->m; shard++)
        self->shards[shard] = shared + shard * crs->stride;
    crs->shards = self->shards;
    for (size_t shard = 0; shard < crs->k; shard++)
        lay_out(self, shard);
    crs_reference_parity(crs, self->parity);
    return true;
}

static void stage(instance *base) {
    const crs_instance *self = (crs_instance *)base;
    const pbench_crs *crs = &self->problem;
    const size_t used = round_up(crs->shard_size, CACHE_LINE);
    for (size_t shard = 0; shard < crs->k + crs->m; shard++) {
        if (!self->is_target[shard])
            lay_out(self, shard);
        guard_set(self->shards[shard] + used, crs->stride - used);
    }
}

static void reset(instance *base) {
    const crs_instance *self = (crs_instance *)base;
    for (size_t shard = 0; shard < PB_CRS_MAX_SHARDS; shard++) {
        if (!self->is_target[shard])
            continue;
        const content wanted = expected(self, shard);
        poison_against(self->shards[shard], wanted.bytes, wanted.count);
        memset(self->shards[shard] + wanted.count, 0xFF, self->problem.shard_size - wanted.count);
    }
}

static bool check_shard(const crs_instance *self, size_t shard, pb_error *error) {
    const pbench_crs *crs = &self->problem;
    const uint8_t *found = self->shards[shard];
    const content wanted = expected(self, shard);
    if (!bytes_match(found, wanted.bytes, wanted.count, error))
        return false;
    for (size_t at = wanted.count; at < crs->shard_size; at++) {
        if (found[at])
            return FAIL(error, ERROR_WRONG, "byte %zu is 0x%02X, not zero padding", at, found[at]);
    }
    const size_t used = round_up(crs->shard_size, CACHE_LINE);
    return guard_intact(found + used, crs->stride - used) ||
           FAIL(error, ERROR_WRONG, "bytes past its end were overwritten");
}

static bool check(const instance *base, pb_error *error) {
    const crs_instance *self = (const crs_instance *)base;
    for (size_t shard = 0; shard < self->problem.k + self->problem.m; shard++) {
        if (!check_shard(self, shard, error))
            return FAIL_WITHIN(error, "%sshard %zu", self->is_target[shard] ? "" : "input ", shard);
    }
    return true;
}

static bool dump(const instance *base, const char *directory, pb_error *error) {
    const pbench_crs *crs = base->problem;
    for (uint32_t shard = 0; shard < crs->k + crs->m; shard++) {
        char name[32];
        snprintf(name, sizeof name, "shard-%03u.bin", shard);
        if (!file_write(directory, name, crs->shards[shard], crs->shard_size, error))
            return false;
    }
    return true;
}

static void free_instance(instance *base) {
    free(((crs_instance *)base)->parity);
    free(base);
}

const family crs_family = {
    .name = "crs",
    .summary = "Cauchy Reed-Solomon erasure coding",
    .unit = "B/s",
    .axes = crs_axes,
    .axis_count = CRS_AXIS_COUNT,
    .peers = peers,
    .peer_count = COUNT_OF(peers),
    .inspect_file = crs_inspect_file,
    .check_options = crs_check_options,
    .finish_params = crs_finish_params,
    .shrink = shrink_size,
    .make_input = make_bytes,
    .free_input = free,
    .describe = describe,
    .bind = bind,
    .stage = stage,
    .reset = reset,
    .check = check,
    .dump = dump,
    .free_instance = free_instance,
    .presets = crs_presets,
};
