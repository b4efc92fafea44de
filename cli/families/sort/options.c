#include "cli/families/sort/sort.h"
#include "datasets/file.h"
#include "datasets/key_sample.h"

#include <inttypes.h>

/* A branch predictor can learn much of a comparison sort's path through fewer keys than this. */
enum { LEARNABLE_KEYS = 1 << 17, SMALLEST_PILOT_KEYS = 1024 };

_Static_assert((int)PB_F32 == PBENCH_F32 && (int)PB_F64 == PBENCH_F64, "the types are one list");

const char *const length_law_names[] = {"equal", "random", "powerlaw", NULL};

bool parse_stable(const char *text, params *value, error_info *error) {
    (void)text;
    (void)error;
    params_set_flag(value, "stable", true);
    return true;
}

pbench_sort sort_problem_at(const params *point) {
    const pb_type type = (pb_type)params_choice(point, "type", key_type_names);
    return (pbench_sort){.type = (pbench_type)type,
                         .key_bytes = (uint32_t)pb_type_bytes(type),
                         .pairs = params_is(point, "payload", "pairs"),
                         .count = params_integer(point, "count"),
                         .segments = params_integer(point, "segments"),
                         .stable = params_integer(point, "stable") != 0};
}

void *sort_read_file(const char *path, const params *typed, params *found, bool segmented,
                     error_info *error) {
    key_reading reading = {
        .type = (pb_type)params_choice(typed, "type", key_type_names),
        .skips_missing = params_find(typed, "missing"),
        .segmented = segmented,
        .type_given = params_find(typed, "type"),
        .format =
            params_find(typed, "format")
                ? (key_file_format)(KEYS_TEXT + params_choice(typed, "format", key_format_names))
                : KEYS_DETECT,
        .column = params_find(typed, "column") ? params_text(typed, "column") : NULL};
    key_list *list = pool_new(1, sizeof *list);
    if (!text_reading_of(typed, &reading.text, error) || !keys_read(list, path, reading, error))
        return NULL;
    say_once("%s: %s", file_label(path), list->description);
    params_set_text(found, "type", key_type_names[list->type]);
    params_set_integer(found, "count", list->count);
    if (segmented)
        params_set_integer(found, "segments", list->segments);
    return list;
}

/* Each repetition gets another shuffle, or another sample of a plain list. */
static bool settle_file(params *point, const key_list *file, error_info *error) {
    const char *name = file_label(params_text(point, "input"));
    const size_t take = params_integer(point, "take");
    if (take > file->count) {
        say_once("%s has %zu keys, so larger samples are left out", name, file->count);
        return FAIL(error, ERROR_CAPACITY, "--take: every sample is larger than the file");
    }
    if (take)
        params_set_integer(point, "count", take);
    if (take && file->segments)
        params_set_integer(point, "segments", sample_segments(file, take));
    if (!params_find(point, "order") &&
        (take && file->segments ? take : file->count) < LEARNABLE_KEYS)
        say_once("warning: the input from %s is so small that the branch predictor can learn it "
                 "when it is sorted again and again, which flatters comparison sorts up to 7 "
                 "times; use at least %d keys, or --shuffle",
                 name, LEARNABLE_KEYS);
    return true;
}

bool sort_settle(params *point, const void *file, error_info *error) {
    if (file && !settle_file(point, file, error))
        return false;
    if (params_integer(point, "stable"))
        params_set_text(point, "payload", "pairs");
    const pbench_sort sort = sort_problem_at(point);
    if (!params_find(point, "count"))
        params_set_integer(point, "count", params_integer(point, "size") / sort.key_bytes);
    params_set_integer(point, "size", params_integer(point, "count") * sort.key_bytes);
    if (distribution_is_real((key_distribution)params_choice(point, "dist", distribution_names)) &&
        (!key_is_float((pb_type)sort.type) || params_find(point, "key_bits")))
        return FAIL(
            error, ERROR_CAPACITY,
            "--dist %s gives real numbers, so it needs --type f32 or f64, and no --key-bits",
            params_text(point, "dist"));
    const uint32_t room = 8 * sort.key_bytes - (sort.type == PBENCH_I32 || sort.type == PBENCH_I64);
    return params_integer(point, "key_bits") <= room ||
           FAIL(error, ERROR_INPUT, "--key-bits: %" PRIu64 " is more than the %u that %s allows",
                params_integer(point, "key_bits"), room, key_type_names[sort.type]);
}

bool sort_shrink(params *point) {
    const pbench_sort sort = sort_problem_at(point);
    params_set_integer(point, "count", sort.count / 4);
    if (sort.segments)
        params_set_integer(point, "segments", divide_up(sort.segments, 4));
    return max_size(sort.count, sort.segments) > SMALLEST_PILOT_KEYS;
}
