/* The check of every sort. The keys must equal those of a plain reference sort, which proves both
 * order and permutation; and the values must name each input position once, beside its own key.
 * It shares no code with algos/, not even the order of keys. */
#include "cli/families/sort/sort.h"

#include "datasets/support/memory.h"
#include "datasets/support/parallel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { INSERTION_UP_TO = 48 };

ALWAYS_INLINE uint64_t key_at(const void *keys, size_t index, pbench_type type) {
    return type < PBENCH_U64 ? ((const uint32_t *)keys)[index] : ((const uint64_t *)keys)[index];
}

ALWAYS_INLINE void set_key(void *keys, size_t index, uint64_t key, pbench_type type) {
    if (type < PBENCH_U64)
        ((uint32_t *)keys)[index] = (uint32_t)key;
    else
        ((uint64_t *)keys)[index] = key;
}

ALWAYS_INLINE bool is_nan(uint64_t key, pbench_type type) {
    return (type == PBENCH_F32 && (key & 0x7FFFFFFFU) > 0x7F800000U) ||
           (type == PBENCH_F64 && (key & 0x7FFFFFFFFFFFFFFFU) > 0x7FF0000000000000U);
}

/* Equal for keys that compare equal. */
ALWAYS_INLINE uint64_t rank_of(uint64_t key, pbench_type type) {
    const uint64_t sign = (uint64_t)1 << (type < PBENCH_U64 ? 31 : 63);
    if (type == PBENCH_U32 || type == PBENCH_U64)
        return key;
    if (type == PBENCH_I32 || type == PBENCH_I64)
        return key ^ sign;
    const uint64_t magnitude = key & (sign - 1);
    return is_nan(key, type) ? 2 * sign - 1 : sign + (key & sign ? ~magnitude : magnitude);
}

/* Stable. */
ALWAYS_INLINE void sort_typed(void *keys, void *spare, size_t count, pbench_type type) {
    for (size_t i = 1; count <= INSERTION_UP_TO && i < count; i++) {
        const uint64_t key = key_at(keys, i, type);
        size_t at = i;
        for (; at > 0 && rank_of(key_at(keys, at - 1, type), type) > rank_of(key, type); at--)
            set_key(keys, at, key_at(keys, at - 1, type), type);
        set_key(keys, at, key, type);
    }
    for (uint32_t shift = 0; count > INSERTION_UP_TO && shift < (type < PBENCH_U64 ? 32 : 64);
         shift += 8) {
        const void *from = shift % 16 ? spare : keys;
        void *to = shift % 16 ? keys : spare;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(rank_of(key_at(from, i, type), type) >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++) {
            const uint64_t key = key_at(from, i, type);
            set_key(to, starts[rank_of(key, type) >> shift & 255]++, key, type);
        }
    }
}

static void reference_sort(void *keys, void *spare, size_t count, pbench_type type) {
    UNROLL
    for (pbench_type fixed = PBENCH_U32; fixed <= PBENCH_F64; fixed++) {
        if (type == fixed)
            sort_typed(keys, spare, count, fixed);
    }
}

static size_t segment_count(const sort_input *input) {
    return max_size(input->segments, 1);
}

static span segment_at(const sort_input *input, size_t index) {
    return input->segments ? (span){input->offsets[index], input->offsets[index + 1]}
                           : (span){0, input->shape.count};
}

static bool hold_reference(sort_input *input, const pbench_sort *sort, pb_error *error) {
    if (input->reference)
        return true;
    const size_t bytes = sort->count * sort->key_bytes;
    void *spare = buffer_new(bytes, error);
    uint8_t *keys = input->reference = spare ? buffer_new(bytes, error) : NULL;
    if (keys)
        memcpy(keys, input->keys, bytes);
    for (size_t i = 0; keys && i < segment_count(input); i++) {
        const span segment = segment_at(input, i);
        reference_sort(keys + segment.begin * sort->key_bytes, spare, segment.end - segment.begin,
                       sort->type);
    }
    free(spare);
    return keys != NULL;
}

/* An unstable sort may leave NaNs in any order. */
static bool check_nans(const sort_instance *self, span nans, pb_error *error) {
    const size_t count = nans.end - nans.begin;
    uint64_t *found = buffer_new(3 * count * sizeof *found, error);
    if (!found)
        return false;
    uint64_t *expected = found + count;
    for (size_t i = 0; i < count; i++) {
        found[i] = sort_output_key(self, nans.begin + i);
        expected[i] = key_at(self->input->reference, nans.begin + i, self->problem.type);
    }
    reference_sort(found, expected + count, count, PBENCH_U64);
    reference_sort(expected, expected + count, count, PBENCH_U64);
    const bool same = memcmp(found, expected, count * sizeof *found) == 0;
    free(found);
    return same ||
           FAIL(error, ERROR_WRONG, "the keys from %zu on are not the input's NaNs", nans.begin);
}

static bool explain_keys(const sort_instance *self, span segment, size_t at, pb_error *error) {
    const pbench_type type = self->problem.type;
    for (size_t i = segment.begin + 1; i < segment.end; i++) {
        if (rank_of(sort_output_key(self, i), type) < rank_of(sort_output_key(self, i - 1), type))
            return FAIL(error, ERROR_WRONG, "keys %zu and %zu are out of order", i - 1, i);
    }
    const uint64_t found = sort_output_key(self, at);
    const uint64_t expected = key_at(self->input->reference, at, type);
    return FAIL(error, ERROR_WRONG, "%s: key %zu is 0x%" PRIX64 ", not 0x%" PRIX64,
                is_nan(found, type) && is_nan(expected, type) ? "not stable"
                                                              : "not a permutation of the input",
                at, found, expected);
}

static bool check_keys(const sort_instance *self, span segment, pb_error *error) {
    for (size_t i = segment.begin; i < segment.end; i++) {
        const uint64_t expected = key_at(self->input->reference, i, self->problem.type);
        if (sort_output_key(self, i) == expected)
            continue;
        return is_nan(expected, self->problem.type) && !self->stable
                   ? check_nans(self, (span){i, segment.end}, error)
                   : explain_keys(self, segment, i, error);
    }
    return true;
}

static bool check_values(const sort_instance *self, span segment, uint8_t *seen, pb_error *error) {
    const pbench_type type = self->problem.type;
    for (size_t i = segment.begin; i < segment.end; i++) {
        const uint32_t value = sort_output_value(self, i);
        const uint64_t key = sort_output_key(self, i);
        if (value < segment.begin || value >= segment.end ||
            key_at(self->input->keys, value, type) != key)
            return FAIL(error, ERROR_WRONG, "value %u at %zu does not belong to its key", value, i);
        if (seen[value / 8] >> value % 8 & 1)
            return FAIL(error, ERROR_WRONG, "value %u appears twice", value);
        seen[value / 8] |= (uint8_t)(1U << value % 8);
        if (self->stable && i > segment.begin && sort_output_value(self, i - 1) > value &&
            rank_of(sort_output_key(self, i - 1), type) == rank_of(key, type))
            return FAIL(error, ERROR_WRONG, "not stable: equal keys %zu and %zu changed places",
                        i - 1, i);
    }
    return true;
}

bool sort_check(const instance *base, pb_error *error) {
    const sort_instance *self = (const sort_instance *)base;
    const pbench_sort *sort = &self->problem;
    uint8_t *seen = buffer_new(base->own_bytes + 1, error);
    bool ok = seen && hold_reference(self->input, sort, error);
    if (ok)
        memset(seen, 0, base->own_bytes + 1);
    for (size_t i = 0; ok && i < segment_count(self->input); i++) {
        const span segment = segment_at(self->input, i);
        ok = check_keys(self, segment, error) &&
             (!sort->pairs || check_values(self, segment, seen, error));
        if (!ok && sort->segments)
            error_prefix(error, "segment %zu", i);
    }
    free(seen);
    if (ok && sort->segments &&
        memcmp(sort->offsets, self->input->offsets, (sort->segments + 1) * sizeof(uint64_t)) != 0)
        return FAIL(error, ERROR_WRONG, "the offsets were changed");
    return ok && (sort_guards_intact(self) ||
                  FAIL(error, ERROR_WRONG, "it wrote past the end of the keys or values"));
}
