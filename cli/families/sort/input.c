#include "cli/families/sort/input.h"

#include "datasets/key_sample.h"
#include "datasets/support/memory.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Variants add up to this many keys, which is beyond any predictor's memory. */
enum { ROTATION_KEYS = 1 << 18, MAX_VARIANTS = 4096 };

/* Whether the keys are the file's own, and not a copy. */
static bool borrows(const params *point) {
    return params_find(point, "input") && !params_find(point, "take") &&
           !params_find(point, "order");
}

static size_t variant_count(const params *point) {
    const pbench_sort problem = sort_problem_at(point);
    const size_t wanted = divide_up(ROTATION_KEYS, problem.count + problem.segments + 1);
    /* An even number, so that neighbours can always be given different answers. */
    return wanted == 1 || borrows(point) ? 1 : min_size(round_up(wanted, 2), MAX_VARIANTS);
}

static size_t offset_count(pbench_sort problem) {
    return max_size(problem.segments, 1) + 1;
}

/* With the references, and the scratch that sorting them takes. */
size_t sort_input_bytes(const params *point) {
    const pbench_sort problem = sort_problem_at(point);
    const size_t variants = variant_count(point);
    const size_t copies = borrows(point) ? 0 : variants;
    return (variants + copies + 1) * problem.count * problem.key_bytes +
           copies * offset_count(problem) * sizeof(uint64_t);
}

static void set_change(sort_input *input, size_t side) {
    const pbench_type type = input->problem.type;
    set_key(input->keys, input->change.at, input->change.keys[side], type);
    set_key(input->sorted, input->change.sorted_at, input->change.keys[side], type);
}

sort_view sort_input_view(sort_input *input, size_t number) {
    const pbench_sort problem = input->problem;
    assert(input->variants > 0);
    const size_t variant = number % input->variants;
    if (input->change.exists)
        set_change(input, number);
    for (size_t i = 0; input->swap.at && i < 2; i++)
        set_key(input->keys, input->swap.at - 1 + i, input->swap.keys[i ^ number], problem.type);
    const size_t start = variant * problem.count * problem.key_bytes;
    return (sort_view){input->keys + start, input->sorted + start,
                       input->offsets + variant * offset_count(problem), offset_count(problem) - 1,
                       input->pair_sums[number]};
}

static bool generate(sort_input *input, const params *point, const key_list *file, uint64_t seed,
                     error_info *error) {
    const pbench_sort problem = input->problem;
    const size_t bytes = problem.count * problem.key_bytes;
    const size_t offsets = offset_count(problem);
    if (!(input->keys = buffer_new(input->variants * bytes, error)) ||
        !(input->offsets = buffer_new(input->variants * offsets * sizeof(uint64_t), error)))
        return false;
    for (size_t variant = 0; variant < input->variants; variant++) {
        const uint64_t own_seed = random_at(seed, variant);
        uint8_t *keys = input->keys + variant * bytes;
        if (file) {
            sample_keys(file, problem.count, params_find(point, "order"), own_seed, keys,
                        input->offsets + variant * offsets);
            continue;
        }
        keys_generate(keys, problem.count, (pb_type)problem.type,
                      (key_distribution)params_choice(point, "dist", distribution_names),
                      (uint32_t)params_integer(point, "key_bits"), own_seed);
        offsets_generate(input->offsets + variant * offsets, offsets - 1, problem.count,
                         (length_law)params_choice(point, "lengths", length_law_names), own_seed);
    }
    return true;
}

static uint32_t find_specials(const sort_input *input) {
    const pbench_sort problem = input->problem;
    const void *keys = input->keys;
    uint32_t specials = 0;
    for (size_t i = 0; key_is_float((pb_type)problem.type) && i < input->variants * problem.count;
         i++) {
        const double key =
            problem.type == PBENCH_F32 ? ((const float *)keys)[i] : ((const double *)keys)[i];
        specials |= isnan(key)                 ? PBENCH_HAS_NAN
                    : isinf(key)               ? PBENCH_HAS_INFINITY
                    : key == 0 && signbit(key) ? PBENCH_HAS_NEGATIVE_ZERO
                                               : 0;
    }
    return specials;
}

static void borrow_file(sort_input *input, const key_list *file) {
    input->keys = file->keys ? file->keys : (uint8_t *)input->whole;
    input->offsets = input->problem.segments ? file->offsets : input->whole;
    input->whole[1] = file->count;
}

static bool sort_references(sort_input *input, error_info *error) {
    const pbench_sort problem = input->problem;
    const size_t bytes = problem.count * problem.key_bytes;
    void *spare = buffer_new(bytes, error);
    bool ok = spare && (input->sorted = buffer_new(input->variants * bytes, error));
    if (ok)
        memcpy(input->sorted, input->keys, input->variants * bytes);
    for (size_t variant = 0; ok && variant < input->variants; variant++) {
        const sort_view view = sort_input_view(input, variant);
        for (size_t s = 0; ok && s < view.segments; s++) {
            const size_t start = variant * bytes + view.offsets[s] * problem.key_bytes;
            const size_t count = view.offsets[s + 1] - view.offsets[s];
            reference_sort(input->sorted + start, spare, count, problem.type);
            ok = reference_is_sound(input->keys + start, input->sorted + start, count,
                                    problem.type) ||
                 FAIL(error, ERROR_MACHINE, "the reference sort is wrong");
        }
    }
    free(spare);
    return ok;
}

/* Raises one copy of a segment's least key to the next larger one. That changes the output in one
 * place, and keeps ascending or descending input so. */
static bool find_change(sort_input *input, span segment) {
    const pbench_type type = input->problem.type;
    const uint64_t least = key_at(input->sorted, segment.begin, type);
    size_t next = segment.begin + 1;
    while (next < segment.end && key_at(input->sorted, next, type) == least)
        next++;
    if (next == segment.end || is_nan(key_at(input->sorted, next, type), type))
        return false;
    const bool descends = key_at(input->keys, segment.end - 1, type) == least;
    size_t at = descends ? segment.begin : segment.end - 1;
    while (key_at(input->keys, at, type) != least)
        at = descends ? at + 1 : at - 1;
    input->change.at = at;
    input->change.sorted_at = next - 1;
    input->change.keys[0] = least;
    input->change.keys[1] = key_at(input->sorted, next, type);
    return true;
}

static bool find_change_in(sort_input *input, size_t variant) {
    const sort_view view = sort_input_view(input, variant);
    const size_t start = variant * input->problem.count;
    for (size_t s = 0; s < view.segments; s++) {
        const span segment = {start + view.offsets[s], start + view.offsets[s + 1]};
        if (segment.begin < segment.end && find_change(input, segment))
            return true;
    }
    return false;
}

/* Two neighbours change places where the keys turn, so that no one permutation sorts both inputs.
 * Keys that only ascend or only descend stay so. */
static void find_swap(sort_input *input) {
    const pbench_type type = input->problem.type;
    for (size_t s = 1; s < offset_count(input->problem); s++) {
        int direction = 0;
        for (size_t i = input->offsets[s - 1] + 1; i < input->offsets[s]; i++) {
            const uint64_t keys[] = {key_at(input->keys, i - 1, type),
                                     key_at(input->keys, i, type)};
            const int step = (rank_of(keys[1], type) > rank_of(keys[0], type)) -
                             (rank_of(keys[1], type) < rank_of(keys[0], type));
            if (step * direction < 0 && i != input->change.at && i - 1 != input->change.at) {
                input->swap.at = i;
                memcpy(input->swap.keys, keys, sizeof keys);
                return;
            }
            direction = step ? step : direction;
        }
    }
}

static void derive_inputs(sort_input *input) {
    const pbench_sort problem = input->problem;
    const size_t bytes = problem.count * problem.key_bytes;
    input->change.exists = input->variants == 1 && find_change_in(input, 0);
    if (input->change.exists)
        find_swap(input);
    /* Shuffles of one file have one answer, as do keys that no seed changes. */
    for (size_t variant = 1; variant < input->variants; variant += 2) {
        const uint8_t *sorted = input->sorted + variant * bytes;
        if (memcmp(sorted, sorted - bytes, bytes) == 0 && find_change_in(input, variant))
            set_change(input, 1);
    }
    for (size_t number = 0; problem.pairs && number < input->inputs; number++) {
        const void *keys = sort_input_view(input, number).keys;
        uint64_t sum = 0;
        for (size_t i = 0; i < problem.count; i++)
            sum += pair_hash(key_at(keys, i, problem.type), i);
        input->pair_sums[number] = sum;
    }
}

void *sort_make_input(const params *point, void *file, uint64_t seed, error_info *error) {
    sort_input *input = pool_new(1, sizeof *input);
    input->problem = sort_problem_at(point);
    input->borrowed = file && borrows(point);
    input->variants = variant_count(point);
    input->inputs = max_size(input->variants, 2);
    input->pair_sums = array_new(input->inputs, sizeof(uint64_t));
    if (input->borrowed)
        borrow_file(input, file);
    if ((!input->borrowed && !generate(input, point, file, seed, error)) ||
        !sort_references(input, error)) {
        sort_free_input(input, file);
        return NULL;
    }
    input->problem.specials = file ? find_specials(input) : 0;
    derive_inputs(input);
    return input;
}

void sort_free_input(void *input, const void *file) {
    (void)file;
    sort_input *self = input;
    if (self->change.exists) /* the next point may read the same file */
        sort_input_view(self, 0);
    if (!self->borrowed) {
        free(self->keys);
        free(self->offsets);
    }
    free(self->sorted);
    free(self->pair_sums);
}
