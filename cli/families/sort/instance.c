/* A slot holds an input's keys, its values and its offsets. A pair's value is its position. */
#include "cli/families/sort/sort.h"

#include "datasets/file.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Keeps long arrays of keys and values in different cache sets. */
#define STAGGER_BYTES (17 * CACHE_LINE)
#define STAGGER_FROM_BYTES (16 * KIB)

static size_t offsets_bytes(const pbench_sort *sort) {
    return (sort->segments + 1) * sizeof(uint64_t);
}

bool sort_describe(instance *base, error_info *error) {
    sort_instance *self = (sort_instance *)base;
    const pbench_sort sort = self->problem = sort_problem_at(base->point);
    const uint32_t flags = base->impl->flags;
    const bool is_asked = sort.stable && flags & PBENCH_STABLE_IF_ASKED;
    self->packed = sort.pairs && flags & PBENCH_PACKED_PAIRS && !is_asked;
    self->stable = flags & PBENCH_STABLE || is_asked;
    if (sort.stable && !self->stable)
        return FAIL(error, ERROR_CAPACITY, "it is not a stable sort");
    const size_t bytes = sort.count * sort.key_bytes * (self->packed ? 2 : 1);
    instance_add_buffer(base, (slot_buffer){"the keys", bytes, .written = true,
                                            .gap = bytes > STAGGER_FROM_BYTES ? STAGGER_BYTES : 0});
    if (sort.pairs && !self->packed)
        self->values_at = instance_add_buffer(
            base, (slot_buffer){"the values", sort.count * sizeof(uint32_t), .written = true});
    if (sort.segments)
        self->offsets_at =
            instance_add_buffer(base, (slot_buffer){"the offsets", .bytes = offsets_bytes(&sort)});
    base->problem = &self->problem;
    base->movable_bytes = sizeof sort;
    base->work = (double)sort.count;
    base->cost = base->work * log2(base->work + 2) + (double)sort.segments;
    base->input_bytes = sort_input_bytes(base->point);
    base->own_bytes = sort.pairs ? sort.count / 8 + 1 : 0; /* a bit for each value */
    return true;
}

bool sort_bind(instance *base, void *input, error_info *error) {
    (void)error;
    sort_instance *self = (sort_instance *)base;
    self->input = input;
    self->problem.specials = self->input->problem.specials;
    base->inputs = self->input->inputs;
    return true;
}

void sort_load(instance *base, const repetition *next) {
    sort_instance *self = (sort_instance *)base;
    pbench_sort *sort = &self->problem;
    const size_t count = sort->count;
    const sort_view input = sort_input_view(self->input, next->input);
    uint64_t *words = sort->keys = next->slot;
    if (!self->packed) {
        memcpy(words, input.keys, count * sort->key_bytes);
    } else if (sort->key_bytes == 4) {
        for (size_t i = 0; i < count; i++)
            words[i] = (uint64_t)((const uint32_t *)input.keys)[i] << 32 | i;
    } else {
        for (size_t i = 0; i < count; i++) {
            words[2 * i] = i;
            words[2 * i + 1] = ((const uint64_t *)input.keys)[i];
        }
    }
    if (self->values_at) {
        uint32_t *values = sort->values = (uint32_t *)(next->slot + self->values_at);
        for (size_t i = 0; i < count; i++)
            values[i] = (uint32_t)i;
    }
    if (sort->segments)
        sort->offsets = memcpy(next->slot + self->offsets_at, input.offsets, offsets_bytes(sort));
}

bool sort_dump(const instance *base, const repetition *last, const char *directory,
               error_info *error) {
    const sort_instance *self = (const sort_instance *)base;
    const pbench_sort *sort = &self->problem;
    const sort_view input = sort_input_view(self->input, last->input);
    const size_t bytes = sort->count * sort->key_bytes;
    void *plain = buffer_new(bytes, error);
    for (size_t i = 0; plain && i < sort->count; i++)
        set_key(plain, i, slot_key(self, last->slot, i), sort->type);
    bool ok = plain && file_write(directory, "keys-in.bin", input.keys, bytes, error) &&
              file_write(directory, "keys-out.bin", plain, bytes, error);
    for (size_t i = 0; ok && sort->pairs && i < sort->count; i++)
        ((uint32_t *)plain)[i] = slot_value(self, last->slot, i);
    ok = ok &&
         (!sort->pairs ||
          file_write(directory, "values-out.bin", plain, sort->count * sizeof(uint32_t), error)) &&
         (!sort->segments ||
          file_write(directory, "offsets.bin", input.offsets, offsets_bytes(sort), error));
    free(plain);
    return ok;
}
