/* The two inputs differ in their first byte. */
#include "cli/families/bytes.h"
#include "cli/families/registry.h"
#include "datasets/file.h"

#include <string.h>

typedef struct {
    instance base;
    pbench_copy problem;
    const uint8_t *input;
    size_t target_at;
    size_t loaded; /* the input that the source holds */
} copy_instance;

static const axis axes[] = {SIZES_AXIS("bytes to copy")};

static bool describe(instance *base, error_info *error) {
    (void)error;
    copy_instance *self = (copy_instance *)base;
    const size_t size = self->problem.size = params_integer(base->point, "size");
    const size_t slack = round_up(size, CACHE_LINE) - size;
    /* Half a page out of step, so that loads are not mistaken for the stores just before them. */
    const size_t gap = round_up(size, 4 * KIB) + 2 * KIB - size - slack;
    instance_add_buffer(base, (slot_buffer){"the source", size, slack, .gap = gap});
    self->target_at =
        instance_add_buffer(base, (slot_buffer){"the copy", size, slack, .written = true});
    base->problem = &self->problem;
    base->work = base->cost = (double)size;
    base->input_bytes = size;
    base->uploads_inputs = true;
    return true;
}

static bool bind(instance *base, void *input, error_info *error) {
    (void)error;
    ((copy_instance *)base)->input = input;
    base->inputs = 2;
    return true;
}

static void load(instance *base, const repetition *next) {
    copy_instance *self = (copy_instance *)base;
    const size_t size = self->problem.size;
    if (next->fresh) {
        memcpy(next->slot, self->input, size);
        memset(next->slot + size, 0, base->buffers.items->slack);
        self->loaded = 0;
    }
    *next->slot ^= (uint8_t)(self->loaded ^ next->input);
    self->loaded = next->input;
    self->problem.from = next->slot;
    self->problem.to = next->slot + self->target_at;
    bytes_poison(self->problem.to, size, next);
}

/* The source serves as the reference, which keeps a third buffer out of the caches. */
static bool check(const instance *base, const repetition *done, error_info *error) {
    const pbench_copy *copy = base->problem;
    return bytes_match(copy->to, copy->from, copy->size, done->threads, error);
}

static bool check_input(const instance *base, const repetition *last, error_info *error) {
    const copy_instance *self = (const copy_instance *)base;
    *last->slot ^= (uint8_t)self->loaded;
    const bool same =
        bytes_match(last->slot, self->input, self->problem.size, last->threads, error);
    *last->slot ^= (uint8_t)self->loaded;
    return same || FAIL_WITHIN(error, "the source, a const input, was changed");
}

static bool dump(const instance *base, const repetition *last, const char *directory,
                 error_info *error) {
    const pbench_copy *copy = base->problem;
    return file_write(directory, "in.bin", last->slot, copy->size, error) &&
           file_write(directory, "out.bin", copy->to, copy->size, error);
}

const family copy_family = {
    .name = "copy",
    .summary = "memory bandwidth and host-device transfer: the ceiling for the other families",
    .unit = "B/s",
    .axes = {axes, COUNT_OF(axes)},
    .instance_bytes = sizeof(copy_instance),
    .shrink = bytes_shrink,
    .make_input = bytes_make_input,
    .free_input = bytes_free_input,
    .describe = describe,
    .bind = bind,
    .load = load,
    .check = check,
    .check_input = check_input,
    .dump = dump,
};
