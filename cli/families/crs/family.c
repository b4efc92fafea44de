/* Coding treats every place in a shard alike, so the stripes are overlapping windows on one longer
 * stripe: all differ, and one reference serves for all.
 *
 * Input 1 is input 0 with one bit flipped in the first symbol of one data shard. The code is
 * linear, so what that flips in the parity is known without a second reference. */
#include "cli/families/bytes.h"
#include "cli/families/crs/damage.h"
#include "cli/families/crs/options.h"
#include "cli/families/crs/reference.h"
#include "cli/families/registry.h"
#include "datasets/file.h"
#include "datasets/random.h"
#include "datasets/support/parallel.h"

#include <pbench/algos.h>
#include <string.h>

/* Long shards start this far apart within a page, so that they use different cache sets. */
#define STAGGER_BYTES (5 * CACHE_LINE)
#define STAGGER_FROM_BYTES (8 * KIB)
enum { PACKETS_PER_BLOCK = 8, MAX_STRIPE_SHARDS = PB_CRS_MAX_SHARDS + 1 };

typedef struct {
    instance base;
    pbench_crs problem;
    pb_crs_recipe recipe, pristine_recipe;
    size_t size;                          /* of one stripe's data */
    size_t shift, length;                 /* from one window to the next, and of the long shards */
    uint8_t **shards;                     /* of all stripes */
    bool written[MAX_STRIPE_SHARDS];      /* by `run` */
    uint8_t *expected[MAX_STRIPE_SHARDS]; /* the long stripe, for input 0 */
    uint8_t *old_parity;                  /* before an update, end to end */
    /* How input 1 differs: in each shard's first byte, or that of each of its first packets. */
    uint8_t flips[MAX_STRIPE_SHARDS][PACKETS_PER_BLOCK];
    size_t loaded; /* the input that the sources hold */
    size_t verdicts_offset;
    crs_damage damage; /* that the stripes have now */
} crs_instance;

/* The reference borrows these data shards from the input, and keeps its own copy of the others. */
static size_t borrowed_shards(const crs_instance *self) {
    return self->size / self->length * (self->problem.stripes == 1);
}

static size_t pointer_bytes(const pbench_crs *crs) {
    return round_up(crs->stripes * crs->stripe_shards * sizeof *crs->shards, CACHE_LINE);
}

/* Packed shards leave no room for guards, but each is checked, and so guards its neighbours. */
static void place_shards(crs_instance *self) {
    pbench_crs *crs = &self->problem;
    const size_t used = round_up(crs->shard_size, CACHE_LINE);
    const size_t slack = used - crs->shard_size;
    const bool packed = params_is(self->base.point, "placement", "packed");
    crs->stride = packed                                 ? used
                  : crs->shard_size < STAGGER_FROM_BYTES ? used + CACHE_LINE
                                                         : round_up(used, 4 * KIB) + STAGGER_BYTES;
    if (packed || crs->stripes > 1) {
        const size_t bytes = (crs->stripes * crs->stripe_shards - 1) * crs->stride + used - slack;
        instance_add_buffer(&self->base,
                            (slot_buffer){"the stripes", bytes, slack, .written = true});
        return;
    }
    for (size_t shard = 0; shard < crs->stripe_shards; shard++)
        instance_add_buffer(&self->base,
                            (slot_buffer){interned("shard %zu", shard), crs->shard_size, slack,
                                          crs->stride - used, .written = self->written[shard]});
}

static bool describe(instance *base, error_info *error) {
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
                        .coefficients = self->recipe.coefficients,
                        .stripes = crs_stripes(point),
                        .update = params_is(point, "op", "update"),
                        .verify = params_is(point, "op", "verify")};
    crs->stripe_shards = crs->k + crs->m + crs->update;
    crs->changed = crs->update ? crs->k / 2 : 0;
    if (crs->stripes > 1 && !(base->impl->flags & PBENCH_STRIPES))
        return FAIL(error, ERROR_CAPACITY, "it codes only one stripe: it lacks PBENCH_STRIPES");
    if (crs->update && !(base->impl->flags & PBENCH_UPDATES))
        return FAIL(error, ERROR_CAPACITY, "it cannot update parity: it lacks PBENCH_UPDATES");
    if (crs->verify && !(base->impl->flags & PBENCH_VERIFIES))
        return FAIL(error, ERROR_CAPACITY, "it cannot verify stripes: it lacks PBENCH_VERIFIES");
    if (pb_crs_solve(crs->k, crs->m, (pb_crs_matrix)crs->matrix, lost, crs->lost_count,
                     &self->recipe) != PB_OK)
        return FAIL(error, ERROR_MACHINE, "the job's matrix cannot be found");
    memcpy(&self->pristine_recipe, &self->recipe, sizeof self->recipe);
    crs->target_count = self->recipe.target_count;
    for (size_t r = 0; r < crs->target_count; r++)
        self->written[crs->targets[r]] = !crs->verify;
    self->size = params_integer(point, "size");
    self->shift = crs->packet ? PACKETS_PER_BLOCK * crs->packet : 1;
    self->length = crs->shard_size + (crs->stripes - 1) * self->shift;
    place_shards(self);
    if (crs->verify)
        self->verdicts_offset = instance_add_buffer(
            base, (slot_buffer){"the mismatches", crs->stripes, .written = true});
    base->traces = crs->verify;
    base->work = (double)(crs->stripes * (crs->update ? crs->shard_size : self->size));
    base->cost = (double)(crs->stripes * crs->shard_size) * crs->k * crs->target_count;
    base->input_bytes = params_find(point, "input") ? 0 : self->size;
    const size_t own_shards =
        crs->stripe_shards - borrowed_shards(self) + (crs->update ? crs->m : 0);
    base->own_bytes = pointer_bytes(crs) + own_shards * self->length;
    base->uploads_inputs = true;
    return true;
}

/* Completes `shards`, whose parity shards lie end to end, as a problem of this size would. */
static bool encode(pbench_crs crs, uint8_t *const *shards, size_t shard_size, size_t packet,
                   error_info *error) {
    crs.shards = shards;
    crs.shard_size = shard_size;
    crs.packet = packet;
    crs_reference_parity(&crs, shards[crs.k]);
    return crs_reference_verify(&crs, error);
}

/* Makes up the changed shard's old bytes, and finds their parity. */
static void make_change(crs_instance *self) {
    pbench_crs old = self->problem;
    uint8_t *change = self->expected[old.k + old.m];
    uint8_t *shards[PB_CRS_MAX_SHARDS];
    old.shards = memcpy(shards, self->expected, old.k * sizeof *shards);
    old.shard_size = self->length;
    shards[old.changed] = change;
    random_bytes(change, self->length, random_mix(old.k));
    self->old_parity = change + self->length;
    crs_reference_parity(&old, self->old_parity);
    for (size_t i = 0; i < self->length; i++)
        change[i] ^= self->expected[old.changed][i];
    self->flips[old.k + old.m][0] = 1;
}

static bool bind(instance *base, void *input, error_info *error) {
    crs_instance *self = (crs_instance *)base;
    pbench_crs *crs = &self->problem;
    const size_t size = crs->shard_size;
    uint8_t *data = input;
    uint8_t *own = (uint8_t *)base->own + pointer_bytes(crs);
    const size_t borrowed = borrowed_shards(self);
    crs->shards = self->shards = base->own;
    uint8_t *flips[MAX_STRIPE_SHARDS];
    for (size_t shard = 0; shard < crs->stripe_shards; shard++) {
        self->expected[shard] =
            shard < borrowed ? data + shard * size : own + (shard - borrowed) * self->length;
        flips[shard] = self->flips[shard];
    }
    for (size_t shard = borrowed; shard < crs->k; shard++) {
        const size_t begin = min_size(shard * size, self->size);
        memcpy(memset(self->expected[shard], 0, size), data + begin,
               min_size(size, self->size - begin));
        random_bytes(self->expected[shard] + size, self->length - size, random_mix(shard));
    }
    if (crs->update)
        make_change(self);
    /* The flip goes where it changes a target. */
    self->flips[*crs->targets < crs->k ? *crs->targets : crs->changed][0] = 1;
    base->inputs = crs->verify ? CRS_VERIFY_INPUTS : 2;
    return encode(*crs, self->expected, self->length, crs->packet, error) &&
           encode(*crs, flips, PACKETS_PER_BLOCK, crs->packet ? 1 : 0, error);
}

/* Turns a shard's bytes from one input's into the other's, if it is `needed`. */
static void flip(const crs_instance *self, size_t shard, uint8_t *bytes, bool needed) {
    const size_t packet = self->problem.packet;
    for (size_t i = 0; needed && i < (packet ? PACKETS_PER_BLOCK : 1); i++) {
        if (self->flips[shard][i])
            bytes[i * packet] ^= self->flips[shard][i];
    }
}

static void copy_share(uint8_t *to, const uint8_t *from, span share) {
    memcpy(to + share.begin, from + share.begin, share.end - share.begin);
}

static void load_stripes(const crs_instance *self, repetition next, span stripes) {
    const pbench_crs *crs = &self->problem;
    const size_t size = crs->shard_size;
    for (size_t i = stripes.begin * crs->stripe_shards; i < stripes.end * crs->stripe_shards; i++) {
        const size_t shard = i % crs->stripe_shards;
        const size_t window = i / crs->stripe_shards * self->shift;
        uint8_t *bytes = self->shards[i] = next.slot + i * crs->stride;
        if (next.fresh)
            memset(bytes + size, 0, round_up(size, CACHE_LINE) - size);
        if (!self->written[shard]) {
            if (next.fresh)
                memcpy(bytes, self->expected[shard] + window, size);
            flip(self, shard, bytes, self->loaded != next.input);
        } else if (crs->update) {
            const uint8_t *old = self->old_parity + (shard - crs->k) * self->length + window;
            FOR_EACH_PART(next.threads,
                          copy_share(bytes, old, span_share(size, CACHE_LINE, part, next.threads)));
        } else {
            bytes_poison(bytes, size, &next);
        }
    }
}

/* As when they are coded, threads share the stripes if there are enough, and otherwise each one. */
static void load(instance *base, const repetition *next) {
    crs_instance *self = (crs_instance *)base;
    const size_t stripes = self->problem.stripes;
    const uint32_t threads = next->threads;
    repetition share = *next;
    share.input %= 2;
    share.threads = stripes < threads ? threads : 1;
    if (next->fresh)
        self->loaded = 0;
    else
        crs_toggle_damage(&self->problem, self->damage);
    if (stripes < threads)
        load_stripes(self, share, (span){0, stripes});
    else
        FOR_EACH_PART(threads, load_stripes(self, share, span_share(stripes, 1, part, threads)));
    self->loaded = share.input;
    if (self->problem.verify) {
        self->problem.mismatches = memset(next->slot + self->verdicts_offset, 0xA5, stripes);
        self->damage = crs_damage_for(next);
        crs_toggle_damage(&self->problem, self->damage);
    }
}

static bool check_shards(const crs_instance *self, bool written, uint32_t threads,
                         error_info *error) {
    const pbench_crs *crs = &self->problem;
    for (size_t i = 0; i < crs->stripes * crs->stripe_shards; i++) {
        const size_t shard = i % crs->stripe_shards;
        const size_t stripe = i / crs->stripe_shards;
        if (self->written[shard] != written)
            continue;
        flip(self, shard, self->shards[i], self->loaded);
        const bool same = bytes_match(self->shards[i], self->expected[shard] + stripe * self->shift,
                                      crs->shard_size, crs->stripes < threads ? threads : 1, error);
        flip(self, shard, self->shards[i], self->loaded);
        if (!same)
            return FAIL_WITHIN(error, written ? "shard %zu%s" : "input shard %zu%s was changed",
                               shard, crs->stripes > 1 ? interned(" of stripe %zu", stripe) : "");
    }
    return true;
}

static bool check(const instance *base, const repetition *done, error_info *error) {
    const crs_instance *self = (const crs_instance *)base;
    return self->problem.verify ? crs_check_verdicts(&self->problem, self->damage, error)
                                : check_shards(self, true, done->threads, error);
}

static bool check_input(const instance *base, const repetition *last, error_info *error) {
    const crs_instance *self = (const crs_instance *)base;
    if (memcmp(&self->recipe, &self->pristine_recipe, sizeof self->recipe) != 0)
        return FAIL(error, ERROR_WRONG,
                    "the coefficients or shard lists, const inputs, were changed");
    crs_toggle_damage(&self->problem, self->damage);
    const bool intact = check_shards(self, false, last->threads, error);
    crs_toggle_damage(&self->problem, self->damage);
    return intact;
}

/* The first stripe stands for all. One that was verified is written without its damage. */
static bool dump(const instance *base, const repetition *last, const char *directory,
                 error_info *error) {
    const crs_instance *self = (const crs_instance *)base;
    const pbench_crs *crs = &self->problem;
    for (size_t shard = 0; shard < crs->k + crs->m; shard++) {
        const uint8_t *bytes =
            crs->verify ? self->expected[shard] : last->slot + shard * crs->stride;
        if (!file_write(directory, interned("shard-%03zu.bin", shard), bytes, crs->shard_size,
                        error))
            return false;
    }
    return true;
}

static const axis derived[] = {
    {.key = "k", .kind = AXIS_SCALE}, {.key = "m", .kind = AXIS_SCALE}, {0}};

const family crs_family = {
    .name = "crs",
    .summary = "Cauchy Reed-Solomon erasure coding",
    .unit = "B/s",
    .axes = {crs_axes, COUNT_OF(crs_axes)},
    .instance_bytes = sizeof(crs_instance),
    .read = bytes_read,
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
               .peers = (const peer[]){{"isal", "isal"}, {"jerasure", "jerasure"}, {0}},
               .derived = derived},
};
