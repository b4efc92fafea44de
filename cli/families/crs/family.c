/* Input 1 is input 0 with one bit flipped in the first symbol of one data shard. The code is
 * linear, so what that flips in the parity is known without a second reference. */
#include "cli/families/bytes.h"
#include "cli/families/crs/options.h"
#include "cli/families/crs/reference.h"
#include "cli/families/registry.h"
#include "datasets/file.h"

#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>

/* Long shards start this far apart within a page, so that they use different cache sets. */
#define STAGGER_BYTES (5 * CACHE_LINE)
#define STAGGER_FROM_BYTES (8 * KIB)
enum { PACKETS_PER_BLOCK = 8 };

typedef struct {
    instance base;
    pbench_crs problem;
    pb_crs_recipe recipe, pristine_recipe;
    size_t size;
    uint8_t *shards[PB_CRS_MAX_SHARDS];
    uint8_t *expected[PB_CRS_MAX_SHARDS]; /* for input 0 */
    /* How input 1 differs: in each shard's first byte, or that of each of its first packets. */
    uint8_t flips[PB_CRS_MAX_SHARDS][PACKETS_PER_BLOCK];
    size_t loaded; /* the input that the sources hold */
} crs_instance;

static size_t shard_count(const crs_instance *self) {
    return self->problem.k + self->problem.m;
}

/* The reference keeps its own copy of the data shards that the input does not fill. */
static size_t full_shards(const crs_instance *self) {
    return self->size / self->problem.shard_size;
}

static void add_shards(crs_instance *self) {
    pbench_crs *crs = &self->problem;
    const size_t used = round_up(crs->shard_size, CACHE_LINE);
    crs->stride = crs->shard_size < STAGGER_FROM_BYTES ? used + CACHE_LINE
                                                       : round_up(used, 4 * KIB) + STAGGER_BYTES;
    for (size_t shard = 0; shard < shard_count(self); shard++) {
        const bool written = memchr(crs->targets, (int)shard, crs->target_count);
        instance_add_buffer(&self->base, (slot_buffer){interned("shard %zu", shard),
                                                       crs->shard_size, used - crs->shard_size,
                                                       crs->stride - used, .written = written});
    }
}

static bool describe(instance *base, pb_error *error) {
    crs_instance *self = (crs_instance *)base;
    const params *point = base->point;
    pbench_crs *crs = base->problem = &self->problem;
    uint8_t lost[PARAM_SET_LIMIT];
    *crs = (pbench_crs){.k = (uint32_t)params_integer(point, "k"),
                        .m = (uint32_t)params_integer(point, "m"),
                        .shard_size = params_integer(point, "shard_size"),
                        .packet = params_integer(point, "packet"),
                        .matrix = params_is(point, "matrix", "good")       ? PBENCH_MATRIX_GOOD
                                  : params_is(point, "matrix", "original") ? PBENCH_MATRIX_ORIGINAL
                                                                           : PBENCH_MATRIX_ISAL,
                        .lost_count = (uint32_t)param_members(params_find(point, "lost"), lost),
                        .targets = self->recipe.targets,
                        .sources = self->recipe.sources,
                        .coefficients = self->recipe.coefficients};
    if (pb_crs_solve(crs->k, crs->m, (pb_crs_matrix)crs->matrix, lost, crs->lost_count,
                     &self->recipe) != PB_OK)
        return FAIL(error, ERROR_MACHINE, "the job's matrix cannot be found");
    memcpy(&self->pristine_recipe, &self->recipe, sizeof self->recipe);
    crs->target_count = self->recipe.target_count;
    self->size = params_integer(point, "size");
    add_shards(self);
    base->work = (double)self->size;
    base->cost = (double)crs->shard_size * crs->k * crs->target_count;
    base->input_bytes = params_find(point, "input") ? 0 : self->size;
    base->own_bytes = (shard_count(self) - full_shards(self)) * crs->shard_size;
    base->uploads_inputs = true;
    return true;
}

/* Completes `shards`, whose parity shards lie end to end, as a problem of this size would. */
static bool encode(pbench_crs crs, uint8_t *const *shards, size_t shard_size, size_t packet,
                   pb_error *error) {
    crs.shards = shards;
    crs.shard_size = shard_size;
    crs.packet = packet;
    crs_reference_parity(&crs, shards[crs.k]);
    return crs_reference_verify(&crs, error);
}

static bool bind(instance *base, void *input, pb_error *error) {
    crs_instance *self = (crs_instance *)base;
    const pbench_crs *crs = &self->problem;
    uint8_t *data = ((byte_input *)input)->bytes;
    const size_t full = full_shards(self);
    memset(base->own, 0, (crs->k - full) * crs->shard_size);
    memcpy(base->own, data + full * crs->shard_size, self->size - full * crs->shard_size);
    uint8_t *flips[PB_CRS_MAX_SHARDS];
    for (size_t shard = 0; shard < shard_count(self); shard++) {
        self->expected[shard] = shard < full
                                    ? data + shard * crs->shard_size
                                    : (uint8_t *)base->own + (shard - full) * crs->shard_size;
        flips[shard] = self->flips[shard];
    }
    self->flips[*crs->targets < crs->k ? *crs->targets : 0][0] = 1; /* so a target always differs */
    base->inputs = 2;
    return encode(*crs, self->expected, crs->shard_size, crs->packet, error) &&
           encode(*crs, flips, PACKETS_PER_BLOCK, crs->packet ? 1 : 0, error);
}

/* Turns a shard from one input's into the other's, if it is `needed`. */
static void flip(const crs_instance *self, size_t shard, bool needed) {
    const size_t packet = self->problem.packet;
    for (size_t i = 0; needed && i < (packet ? PACKETS_PER_BLOCK : 1); i++) {
        if (self->flips[shard][i])
            self->shards[shard][i * packet] ^= self->flips[shard][i];
    }
}

static void load(instance *base, const repetition *next) {
    crs_instance *self = (crs_instance *)base;
    self->loaded = next->fresh ? 0 : self->loaded;
    for (size_t shard = 0; shard < shard_count(self); shard++) {
        const slot_buffer *buffer = &base->buffers[shard];
        uint8_t *bytes = self->shards[shard] = next->slot + buffer->offset;
        if (buffer->written) {
            bytes_poison(bytes, buffer->bytes, next);
            continue;
        }
        if (next->fresh) {
            memcpy(bytes, self->expected[shard], buffer->bytes);
            memset(bytes + buffer->bytes, 0, buffer->slack);
        }
        flip(self, shard, self->loaded != next->input);
    }
    self->loaded = next->input;
    self->problem.shards = self->shards;
}

static bool check_shards(const crs_instance *self, bool written, uint32_t threads,
                         pb_error *error) {
    for (size_t shard = 0; shard < shard_count(self); shard++) {
        if (self->base.buffers[shard].written != written)
            continue;
        flip(self, shard, self->loaded);
        const bool same = bytes_match(self->shards[shard], self->expected[shard],
                                      self->problem.shard_size, threads, error);
        flip(self, shard, self->loaded);
        if (!same)
            return FAIL_WITHIN(error, written ? "shard %zu" : "input shard %zu was changed", shard);
    }
    return true;
}

static bool check(const instance *base, const repetition *done, pb_error *error) {
    return check_shards((const crs_instance *)base, true, done->threads, error);
}

static bool check_input(const instance *base, const repetition *last, pb_error *error) {
    const crs_instance *self = (const crs_instance *)base;
    if (memcmp(&self->recipe, &self->pristine_recipe, sizeof self->recipe) != 0)
        return FAIL(error, ERROR_WRONG,
                    "the coefficients or shard lists, const inputs, were changed");
    return check_shards(self, false, last->threads, error);
}

static bool dump(const instance *base, const repetition *last, const char *directory,
                 pb_error *error) {
    for (size_t shard = 0; shard < base->buffer_count; shard++) {
        const slot_buffer *buffer = &base->buffers[shard];
        if (!file_write(directory, interned("shard-%03zu.bin", shard), last->slot + buffer->offset,
                        buffer->bytes, error))
            return false;
    }
    return true;
}

const family crs_family = {
    .name = "crs",
    .summary = "Cauchy Reed-Solomon erasure coding",
    .unit = "B/s",
    .axes = crs_axes,
    .axis_count = CRS_AXIS_COUNT,
    .instance_bytes = sizeof(crs_instance),
    .reader = {bytes_read, free},
    .settle = crs_settle,
    .shrink = bytes_shrink,
    .make_input = bytes_make_input,
    .free_input = bytes_free_input,
    .describe = describe,
    .bind = bind,
    .load = load,
    .check = check,
    .check_input = check_input,
    .dump = dump,
    .extras = {crs_presets,
               .peers = (const peer[]){{"isal", "isal"}, {"jerasure", "jerasure"}, {0}}},
};
