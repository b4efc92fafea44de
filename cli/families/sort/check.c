/* The check of every sort. The keys must equal those of the reference, which proves both order and
 * permutation; and the values must name each input position once, beside its own key. */
#include "cli/families/sort/sort.h"

#include "datasets/support/memory.h"
#include "datasets/support/parallel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const sort_instance *self;
    const uint8_t *slot;
    sort_view input;
    pbench_type type;
} output;

/* It reads in order, and takes the pairs on their checksum. */
ALWAYS_INLINE bool pairs_look_right(const output *out, pbench_type type, bool packed) {
    const size_t value_step = !packed ? 1 : type < PBENCH_U64 ? 2 : 4;
    const uint32_t *values = (const uint32_t *)(out->slot + (packed ? 0 : out->self->values_at));
    const bool stable = out->self->stable;
    uint64_t sum = 0;
    bool right = true;
    for (size_t s = 0; s < out->input.segments; s++) {
        const size_t begin = out->input.offsets[s];
        const size_t length = out->input.offsets[s + 1] - begin;
        for (size_t i = begin; i < begin + length; i++) {
            const uint64_t key = key_at(out->slot, packed ? 2 * i + 1 : i, type);
            const uint32_t value = values[i * value_step];
            sum += pair_hash(key, value);
            right &= (key == key_at(out->input.sorted, i, type)) & (value - begin < length);
            if (stable && i > begin)
                right &= (values[(i - 1) * value_step] < value) |
                         (key_at(out->input.sorted, i - 1, type) != key);
        }
    }
    return right && sum == out->input.pair_sum;
}

/* Most outputs pass this quick test. It leaves the others to the thorough one. */
static bool looks_right(const output *out) {
    const pbench_sort *sort = &out->self->problem;
    if (!sort->pairs)
        return memcmp(out->slot, out->input.sorted, sort->count * sort->key_bytes) == 0;
    if (sort->specials & PBENCH_HAS_NAN) /* equal keys may then differ in their bits */
        return false;
    return sort->key_bytes == 4 ? pairs_look_right(out, PBENCH_U32, out->self->packed)
                                : pairs_look_right(out, PBENCH_U64, out->self->packed);
}

static uint64_t output_key(const output *out, size_t index) {
    return slot_key(out->self, out->slot, index);
}

/* An unstable sort may leave NaNs in any order. */
static bool check_nans(const output *out, span nans, error_info *error) {
    const size_t count = nans.end - nans.begin;
    uint64_t *found = buffer_new(3 * count * sizeof *found, error);
    if (!found)
        return false;
    uint64_t *expected = found + count;
    for (size_t i = 0; i < count; i++) {
        found[i] = output_key(out, nans.begin + i);
        expected[i] = key_at(out->input.sorted, nans.begin + i, out->type);
    }
    reference_sort(found, expected + count, count, PBENCH_U64);
    reference_sort(expected, expected + count, count, PBENCH_U64);
    const bool same = memcmp(found, expected, count * sizeof *found) == 0;
    free(found);
    return same ||
           FAIL(error, ERROR_WRONG, "the keys from %zu on are not the input's NaNs", nans.begin);
}

static bool explain_keys(const output *out, span segment, size_t at, error_info *error) {
    for (size_t i = segment.begin + 1; i < segment.end; i++) {
        if (rank_of(output_key(out, i), out->type) < rank_of(output_key(out, i - 1), out->type))
            return FAIL(error, ERROR_WRONG, "keys %zu and %zu are out of order", i - 1, i);
    }
    const uint64_t found = output_key(out, at);
    const uint64_t expected = key_at(out->input.sorted, at, out->type);
    return FAIL(error, ERROR_WRONG, "%s: key %zu is 0x%" PRIX64 ", not 0x%" PRIX64,
                is_nan(found, out->type) && is_nan(expected, out->type)
                    ? "not stable"
                    : "not a permutation of the input",
                at, found, expected);
}

static bool check_keys(const output *out, span segment, error_info *error) {
    for (size_t i = segment.begin; i < segment.end; i++) {
        const uint64_t expected = key_at(out->input.sorted, i, out->type);
        if (output_key(out, i) == expected)
            continue;
        return is_nan(expected, out->type) && !out->self->stable
                   ? check_nans(out, (span){i, segment.end}, error)
                   : explain_keys(out, segment, i, error);
    }
    return true;
}

static bool check_values(const output *out, span segment, error_info *error) {
    uint8_t *seen = out->self->base.own;
    for (size_t i = segment.begin; i < segment.end; i++) {
        const uint32_t value = slot_value(out->self, out->slot, i);
        const uint64_t key = output_key(out, i);
        if (value < segment.begin || value >= segment.end ||
            key_at(out->input.keys, value, out->type) != key)
            return FAIL(error, ERROR_WRONG, "value %u at %zu does not belong to its key", value, i);
        if (seen[value / 8] >> value % 8 & 1)
            return FAIL(error, ERROR_WRONG, "value %u appears twice", value);
        seen[value / 8] |= (uint8_t)(1U << value % 8);
        if (out->self->stable && i > segment.begin &&
            slot_value(out->self, out->slot, i - 1) > value &&
            rank_of(output_key(out, i - 1), out->type) == rank_of(key, out->type))
            return FAIL(error, ERROR_WRONG, "not stable: equal keys %zu and %zu changed places",
                        i - 1, i);
    }
    return true;
}

bool sort_check(const instance *base, const repetition *done, error_info *error) {
    const sort_instance *self = (const sort_instance *)base;
    const pbench_sort *sort = &self->problem;
    const output out = {self, done->slot, sort_input_view(self->input, done->input), sort->type};
    if (sort->segments && memcmp(done->slot + self->offsets_at, out.input.offsets,
                                 (sort->segments + 1) * sizeof(uint64_t)) != 0)
        return FAIL(error, ERROR_WRONG, "the offsets, a const input, were changed");
    if (looks_right(&out))
        return true;
    memset(base->own, 0, base->own_bytes);
    for (size_t s = 0; s < out.input.segments; s++) {
        const span segment = {out.input.offsets[s], out.input.offsets[s + 1]};
        if (!check_keys(&out, segment, error) ||
            (sort->pairs && !check_values(&out, segment, error)))
            return sort->segments ? FAIL_WITHIN(error, "segment %zu", s) : false;
    }
    return true;
}
