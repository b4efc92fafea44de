/* A slot holds one input: its keys, its values and its offsets, with guard bytes after the first
 * two. Inputs too short for the clock get many slots, which are sorted back to back. */
#include "cli/families/sort/sort.h"

#include "cli/families/builtin.h"
#include "datasets/file.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SLOTS_BYTES (16 * KIB) /* all of them stay in L1 */
/* Keeps keys and values in different cache sets. */
#define STAGGER_BYTES (17 * CACHE_LINE)

_Static_assert((int)KEY_F32 == PBENCH_F32 && (int)KEY_F64 == PBENCH_F64, "the types are one list");

static size_t keys_bytes(const sort_instance *self) {
    return self->problem.count * self->problem.key_bytes * (self->packed ? 2 : 1);
}

static size_t values_bytes(const sort_instance *self) {
    return self->problem.pairs && !self->packed ? self->problem.count * sizeof(uint32_t) : 0;
}

static size_t offsets_bytes(const sort_instance *self) {
    return self->problem.segments ? (self->problem.segments + 1) * sizeof(uint64_t) : 0;
}

instance *sort_describe(const cJSON *params, const pbench_impl *impl) {
    const sort_shape shape = sort_shape_in(params);
    const size_t segments = json_integer(params, "segments");
    sort_instance *self = array_new(1, sizeof *self);
    self->problem = (pbench_sort){.type = (pbench_type)shape.type,
                                  .key_bytes = (uint32_t)key_bytes(shape.type),
                                  .pairs = shape.pairs,
                                  .count = shape.count,
                                  .segments = segments};
    self->packed = shape.pairs && impl->flags & PBENCH_PACKED_PAIRS;
    self->stable = impl->flags & PBENCH_STABLE;
    self->params = params;
    self->outcome = cJSON_CreateObject();
    self->values_at = round_up(keys_bytes(self), CACHE_LINE) +
                      (keys_bytes(self) > SLOTS_BYTES ? STAGGER_BYTES : CACHE_LINE);
    self->offsets_at = self->values_at + round_up(values_bytes(self), CACHE_LINE) + CACHE_LINE;
    self->slot_bytes = self->offsets_at + round_up(offsets_bytes(self), CACHE_LINE);
    const size_t slots =
        backend_is_device(impl->backend) ? 1 : max_size(SLOTS_BYTES / self->slot_bytes, 1);
    const double count = (double)shape.count;
    self->base = (instance){.problem = &self->problem,
                            .work = count,
                            .cost = count * log2(count + 2) + (double)segments,
                            .input_bytes = sort_input_bytes(shape, segments),
                            .shared_bytes = slots * self->slot_bytes,
                            .own_bytes = shape.pairs ? shape.count / 8 : 0,
                            .slots = slots};
    return &self->base;
}

void sort_select(instance *base, size_t slot) {
    sort_instance *self = (sort_instance *)base;
    uint8_t *start = self->shared + slot * self->slot_bytes;
    self->problem.keys = start;
    self->problem.values =
        self->problem.pairs && !self->packed ? (uint32_t *)(start + self->values_at) : NULL;
    self->problem.offsets = self->problem.segments ? (uint64_t *)(start + self->offsets_at) : NULL;
}

bool sort_bind(instance *base, const void *input, uint8_t *shared, pb_error *error) {
    (void)error;
    sort_instance *self = (sort_instance *)base;
    self->input = (sort_input *)input;
    self->shared = shared;
    self->problem.specials = self->input->specials;
    sort_select(base, 0);
    return true;
}

void sort_load(instance *base, size_t slot, size_t input) {
    const sort_instance *self = (sort_instance *)base;
    const pbench_sort *sort = &self->problem;
    const size_t variant = input % self->input->variants;
    const void *keys = self->input->keys + variant * sort->count * sort->key_bytes;
    uint8_t *start = self->shared + slot * self->slot_bytes;
    uint64_t *words = (uint64_t *)start;
    if (!self->packed) {
        memcpy(start, keys, keys_bytes(self));
    } else if (sort->key_bytes == 4) {
        for (size_t i = 0, count = sort->count; i < count; i++)
            words[i] = (uint64_t)((const uint32_t *)keys)[i] << 32 | i;
    } else {
        for (size_t i = 0, count = sort->count; i < count; i++) {
            words[2 * i] = i;
            words[2 * i + 1] = ((const uint64_t *)keys)[i];
        }
    }
    uint32_t *values = (uint32_t *)(start + self->values_at);
    for (size_t i = 0, count = values_bytes(self) / sizeof *values; i < count; i++)
        values[i] = (uint32_t)i;
    if (sort->segments)
        memcpy(start + self->offsets_at, self->input->offsets + variant * (sort->segments + 1),
               offsets_bytes(self));
}

void sort_stage(instance *base) {
    const sort_instance *self = (sort_instance *)base;
    for (size_t slot = 0; slot < base->slots; slot++) {
        uint8_t *start = self->shared + slot * self->slot_bytes;
        guard_set(start + keys_bytes(self), CACHE_LINE);
        guard_set(start + self->values_at + values_bytes(self), CACHE_LINE);
    }
    sort_load(base, 0, 0);
}

bool sort_guards_intact(const sort_instance *self) {
    const uint8_t *start = self->problem.keys;
    return guard_intact(start + keys_bytes(self), CACHE_LINE) &&
           guard_intact(start + self->values_at + values_bytes(self), CACHE_LINE);
}

uint64_t sort_output_key(const sort_instance *self, size_t index) {
    const size_t word = self->packed ? 2 * index + 1 : index;
    return self->problem.key_bytes == 4 ? ((const uint32_t *)self->problem.keys)[word]
                                        : ((const uint64_t *)self->problem.keys)[word];
}

uint32_t sort_output_value(const sort_instance *self, size_t index) {
    return self->packed
               ? ((const uint32_t *)self->problem.keys)[index * self->problem.key_bytes / 2]
               : self->problem.values[index];
}

bool sort_dump(const instance *base, const char *directory, pb_error *error) {
    const sort_instance *self = (const sort_instance *)base;
    const pbench_sort *sort = &self->problem;
    const size_t bytes = sort->count * sort->key_bytes;
    uint8_t *plain = buffer_new(bytes, error);
    for (size_t i = 0; plain && i < sort->count; i++)
        memcpy(plain + i * sort->key_bytes, &(uint64_t){sort_output_key(self, i)}, sort->key_bytes);
    bool ok = plain && file_write(directory, "keys-in.bin", self->input->keys, bytes, error) &&
              file_write(directory, "keys-out.bin", plain, bytes, error);
    for (size_t i = 0; ok && sort->pairs && i < sort->count; i++)
        ((uint32_t *)plain)[i] = sort_output_value(self, i);
    ok = ok &&
         (!sort->pairs ||
          file_write(directory, "values-out.bin", plain, sort->count * sizeof(uint32_t), error)) &&
         (!sort->segments ||
          file_write(directory, "offsets.bin", self->input->offsets, offsets_bytes(self), error));
    free(plain);
    return ok;
}

void sort_record(const instance *base, cJSON *record) {
    const sort_instance *self = (const sort_instance *)base;
    const pbench_widened widened = self->job ? self->job->widened : PBENCH_WIDENED_UNKNOWN;
    const char *pick = self->job ? self->job->pick : NULL;
    json_set_text(record, "pick", pick);
    if (widened)
        cJSON_AddBoolToObject(record, "widened", widened == PBENCH_WIDENED_YES);
    char *note = NULL;
    text_join(&note, ", ", pick ? pick : "");
    text_join(&note, ", ", widened == PBENCH_WIDENED_YES ? "widened" : "");
    json_set_text(record, "note", note && *note ? note : NULL);
    free(note);
    const cJSON *field = NULL;
    cJSON_ArrayForEach (field, self->outcome)
        json_set(record, field->string, cJSON_Duplicate(field, true));
}

void sort_free_instance(instance *base) {
    cJSON_Delete(((sort_instance *)base)->outcome);
    free(base);
}
