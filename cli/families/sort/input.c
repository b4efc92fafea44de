#include "cli/families/sort/sort.h"

#include "cli/families/builtin.h"
#include "datasets/key_file.h"
#include "datasets/keys.h"
#include "datasets/random.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Variants add up to this many keys, which is beyond any predictor's memory. */
enum { ROTATION_KEYS = 1 << 18, MAX_VARIANTS = 4096, SMALLEST_PILOT_KEYS = 1024 };

const char *const length_law_names[] = {"equal", "random", "powerlaw", NULL};
const char *const header_rule_names[] = {"auto", "yes", "no", NULL};

sort_shape sort_shape_in(const cJSON *params) {
    return (sort_shape){(key_type)json_choice(params, "type", key_type_names),
                        json_is(params, "payload", "pairs"), json_integer(params, "count")};
}

static key_reading reading_in(const cJSON *params, bool segmented) {
    const key_type type = sort_shape_in(params).type;
    return (key_reading){
        .type = type,
        .header = (header_rule)json_choice(params, "header", header_rule_names),
        .segmented = segmented,
        .type_given = type != KEY_U32,
        .format =
            json_get(params, "format")
                ? (key_file_format)(KEYS_TEXT + json_choice(params, "format", key_format_names))
                : KEYS_DETECT,
        .column = json_get(params, "column") ? json_text(params, "column") : NULL};
}

bool sort_parse_column(const char *text, cJSON *choices, pb_error *error) {
    json_set_text(json_add_object(choices), "column", text);
    return *text || FAIL(error, ERROR_INPUT, "the name is empty");
}

char *sort_label_column(const cJSON *params) {
    return text_new("%s", json_text(params, "column"));
}

bool sort_inspect(const char *path, cJSON *params, bool segmented, pb_error *error) {
    key_list list;
    const bool ok = keys_read(&list, path, reading_in(params, segmented), error);
    if (ok)
        say_once("%s: %s", file_label(path), list.description);
    keys_free(&list);
    json_set_text(params, "type", key_type_names[list.type]);
    json_set_integer(params, "count", list.count);
    if (segmented)
        json_set_integer(params, "segments", list.segments);
    return ok;
}

bool sort_finish_params(cJSON *params, pb_error *error) {
    const key_type type = sort_shape_in(params).type;
    if (!json_get(params, "count"))
        json_set_integer(params, "count", json_integer(params, "size") / key_bytes(type));
    json_set_integer(params, "size", json_integer(params, "count") * key_bytes(type));
    const size_t room = 8 * key_bytes(type) - (type == KEY_I32 || type == KEY_I64);
    return json_integer(params, "key_bits") <= room ||
           FAIL(error, ERROR_INPUT, "--key-bits: %" PRIu64 " is more than the %zu that %s allows",
                json_integer(params, "key_bits"), room, key_type_names[type]);
}

bool sort_shrink(cJSON *params) {
    const size_t count = json_integer(params, "count");
    const size_t segments = json_integer(params, "segments");
    json_set_integer(params, "count", count / 4);
    if (segments)
        json_set_integer(params, "segments", divide_up(segments, 4));
    return max_size(count, segments) > SMALLEST_PILOT_KEYS;
}

static size_t variant_count(size_t count, size_t segments) {
    return min_size(divide_up(ROTATION_KEYS, count + segments + 1), MAX_VARIANTS);
}

/* With the reference, and the scratch that sorting it takes. */
size_t sort_input_bytes(sort_shape shape, size_t segments) {
    const size_t variants = variant_count(shape.count, segments);
    return (variants + 2) * shape.count * key_bytes(shape.type) +
           variants * (segments + 1) * sizeof(uint64_t);
}

static bool generate(sort_input *input, const cJSON *params, uint64_t seed, pb_error *error) {
    const sort_shape shape = input->shape;
    const size_t bytes = shape.count * key_bytes(shape.type);
    input->variants = variant_count(shape.count, input->segments);
    if (!(input->keys = buffer_new(input->variants * bytes, error)) ||
        !(input->offsets =
              buffer_new(input->variants * (input->segments + 1) * sizeof(uint64_t), error)))
        return false;
    for (size_t variant = 0; variant < input->variants; variant++) {
        const uint64_t own_seed = random_at(seed, variant);
        keys_generate(input->keys + variant * bytes, shape.count, shape.type,
                      (key_distribution)json_choice(params, "dist", distribution_names),
                      (uint32_t)json_integer(params, "key_bits"), own_seed);
        offsets_generate(input->offsets + variant * (input->segments + 1), input->segments,
                         shape.count, (length_law)json_choice(params, "lengths", length_law_names),
                         own_seed);
    }
    return true;
}

static uint32_t find_specials(const void *keys, sort_shape shape) {
    uint32_t specials = 0;
    for (size_t i = 0; key_is_float(shape.type) && i < shape.count; i++) {
        const double key =
            shape.type == KEY_F32 ? ((const float *)keys)[i] : ((const double *)keys)[i];
        specials |= isnan(key)                 ? PBENCH_HAS_NAN
                    : isinf(key)               ? PBENCH_HAS_INFINITY
                    : key == 0 && signbit(key) ? PBENCH_HAS_NEGATIVE_ZERO
                                               : 0;
    }
    return specials;
}

static bool read_file(sort_input *input, const cJSON *params, const char *path, pb_error *error) {
    key_list list;
    bool ok = keys_read(&list, path, reading_in(params, input->segments > 0), error);
    free(list.description);
    input->variants = 1;
    input->keys = list.keys ? list.keys : array_new(1, 1);
    input->offsets = list.offsets;
    ok = ok && ((list.count == input->shape.count && list.segments == input->segments) ||
                FAIL(error, ERROR_MACHINE, "%s changed during the run", path));
    input->specials = ok ? find_specials(input->keys, input->shape) : 0;
    return ok;
}

void *sort_make_input(const cJSON *params, const input_source *source, pb_error *error) {
    sort_input *input = array_new(1, sizeof *input);
    input->shape = sort_shape_in(params);
    input->segments = json_integer(params, "segments");
    if (source->path ? read_file(input, params, source->path, error)
                     : generate(input, params, source->seed, error))
        return input;
    sort_free_input(input);
    return NULL;
}

void sort_free_input(void *input) {
    sort_input *self = input;
    free(self->keys);
    free(self->offsets);
    free(self->reference);
    free(self);
}
