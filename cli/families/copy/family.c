#include "cli/families/copy/copy.h"

#include "cli/families/builtin.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    instance base;
    pbench_copy problem;
    const uint8_t *input;
    uint8_t *from;
} copy_instance;

static const axis axes[] = {
    {.option = "sizes",
     .key = "size",
     .value_name = "BYTES,…",
     .help = "bytes to copy",
     .fallback = "32K..256M",
     .kind = AXIS_BYTES,
     .allowed = {1, MAX_SIZE_BYTES},
     .generated = true},
};

/* Half a page out of step, so that loads are not mistaken for the stores just before them. */
static size_t target_offset(size_t size) {
    return round_up(size, 4 * KIB) + 2 * KIB;
}

static instance *describe(const cJSON *params, const pbench_impl *impl) {
    (void)impl;
    const size_t size = json_integer(params, "size");
    copy_instance *self = array_new(1, sizeof *self);
    self->problem.size = size;
    self->base =
        (instance){.problem = &self->problem,
                   .work = (double)size,
                   .cost = (double)size,
                   .input_bytes = size,
                   .shared_bytes = target_offset(size) + round_up(size, CACHE_LINE) + CACHE_LINE};
    return &self->base;
}

static bool bind(instance *base, const void *input, uint8_t *shared, pb_error *error) {
    (void)error;
    copy_instance *self = (copy_instance *)base;
    self->input = input;
    self->problem.from = self->from = shared;
    self->problem.to = shared + target_offset(self->problem.size);
    memcpy(self->from, input, self->problem.size); /* `prepare` may try copies out */
    return true;
}

static uint8_t *guard_of(const copy_instance *self) {
    return self->problem.to + round_up(self->problem.size, CACHE_LINE);
}

static void stage(instance *base) {
    const copy_instance *self = (copy_instance *)base;
    const size_t size = self->problem.size;
    memcpy(self->from, self->input, size);
    memset(self->from + size, 0, round_up(size, CACHE_LINE) - size);
    guard_set(guard_of(self), CACHE_LINE);
}

static void reset(instance *base) {
    const copy_instance *self = (copy_instance *)base;
    poison_against(self->problem.to, self->input, self->problem.size);
}

static bool check(const instance *base, pb_error *error) {
    const copy_instance *self = (const copy_instance *)base;
    if (!bytes_match(self->from, self->input, self->problem.size, error))
        return FAIL_WITHIN(error, "the source was changed");
    return bytes_match(self->problem.to, self->input, self->problem.size, error) &&
           (guard_intact(guard_of(self), CACHE_LINE) ||
            FAIL(error, ERROR_WRONG, "it wrote past the end of the copy"));
}

static bool dump(const instance *base, const char *directory, pb_error *error) {
    const copy_instance *self = (const copy_instance *)base;
    return file_write(directory, "in.bin", self->input, self->problem.size, error) &&
           file_write(directory, "out.bin", self->problem.to, self->problem.size, error);
}

static void free_instance(instance *base) {
    free(base);
}

const family copy_family = {
    .name = "copy",
    .summary = "memory bandwidth and host-device transfer: the ceiling for the other families",
    .unit = "B/s",
    .axes = axes,
    .axis_count = COUNT_OF(axes),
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
};
