/* Sorting, as the harness sees it. The segsort family is the same problem with offsets, and shares
 * all that is declared here. */
#ifndef CLI_FAMILIES_SORT_SORT_H
#define CLI_FAMILIES_SORT_SORT_H

#include "cli/families/reading.h"
#include "cli/families/sort/input.h"

bool parse_stable(const char *text, params *value, error_info *error);

/* The first rows of an axis table. */
#define KEY_AXES(default_sizes)                                                                    \
    {.option = "sizes",                                                                            \
     .key = "size",                                                                                \
     .value_name = "BYTES,…",                                                                      \
     .help = "bytes of keys",                                                                      \
     .fallback = (default_sizes),                                                                  \
     .kind = AXIS_BYTES,                                                                           \
     .allowed = {0, MAX_SIZE_BYTES},                                                               \
     .generated = true},                                                                           \
        {.option = "counts",                                                                       \
         .key = "count",                                                                           \
         .value_name = "N,…",                                                                      \
         .help = "numbers of keys, instead of --sizes",                                            \
         .kind = AXIS_COUNT,                                                                       \
         .allowed = {0, MAX_SIZE_BYTES / 8},                                                       \
         .generated = true,                                                                        \
         .replaces = "sizes"},                                                                     \
        {.option = "type",                                                                         \
         .key = "type",                                                                            \
         .help = "of the keys",                                                                    \
         .fallback = "u32",                                                                        \
         .kind = AXIS_WORD,                                                                        \
         .words = key_type_names,                                                                  \
         .affects_reading = true},                                                                 \
        {.option = "payload",                                                                      \
         .key = "payload",                                                                         \
         .help = "pairs carry each key's position",                                                \
         .fallback = "keys",                                                                       \
         .kind = AXIS_WORD,                                                                        \
         .words = (const char *const[]){"keys", "pairs", NULL}},                                   \
        {.option = "stable",                                                                       \
         .key = "stable",                                                                          \
         .help = "keep the order of equal keys; implies --payload pairs",                          \
         .kind = AXIS_SWITCH,                                                                      \
         .parse = parse_stable},                                                                   \
        {.option = "dist",                                                                         \
         .key = "dist",                                                                            \
         .help = "of the keys",                                                                    \
         .fallback = "uniform",                                                                    \
         .kind = AXIS_WORD,                                                                        \
         .words = distribution_names,                                                              \
         .generated = true},                                                                       \
        {.option = "key-bits",                                                                     \
         .key = "key_bits",                                                                        \
         .value_name = "N,…",                                                                      \
         .help = "make keys whole numbers below 2^N",                                              \
         .kind = AXIS_SCALE,                                                                       \
         .allowed = {1, 64},                                                                       \
         .generated = true},                                                                       \
        {.option = "format",                                                                       \
         .key = "format",                                                                          \
         .help = "of --input, if it cannot be told",                                               \
         .kind = AXIS_WORD,                                                                        \
         .words = key_format_names,                                                                \
         .reads_file = true},                                                                      \
        {.option = "column",                                                                       \
         .key = "column",                                                                          \
         .value_name = "NAME|N",                                                                   \
         .help = "of --input, if it is a table",                                                   \
         .kind = AXIS_TEXT,                                                                        \
         .reads_file = true},                                                                      \
        {.option = "take",                                                                         \
         .key = "take",                                                                            \
         .value_name = "N,…",                                                                      \
         .help = "random samples of N keys of --input, kept in order",                             \
         .kind = AXIS_COUNT,                                                                       \
         .allowed = {1, PB_SORT_MAX_COUNT},                                                        \
         .samples_file = true,                                                                     \
         .replaces = "sizes"},                                                                     \
        {.option = "shuffle",                                                                      \
         .key = "order",                                                                           \
         .help = "put the keys of --input in random order",                                        \
         .kind = AXIS_SWITCH,                                                                      \
         .words = (const char *const[]){"shuffled", NULL},                                         \
         .samples_file = true},                                                                    \
        {.option = "missing",                                                                      \
         .key = "missing",                                                                         \
         .help = "leave out the rows of --input that have no key",                                 \
         .kind = AXIS_WORD,                                                                        \
         .words = (const char *const[]){"skip", NULL},                                             \
         .reads_file = true},                                                                      \
        {.option = "dates",                                                                        \
         .key = "dates",                                                                           \
         .help = "the order of day and month in --input",                                          \
         .kind = AXIS_WORD,                                                                        \
         .words = date_order_names,                                                                \
         .reads_file = true},                                                                      \
        TEXT_AXES

typedef struct {
    instance base;
    pbench_sort problem;
    sort_input *input;
    bool packed, stable;
    size_t values_at, offsets_at;       /* in a slot */
    const char *picked_by, *map_device; /* for seg-auto */
} sort_instance;

bool sort_describe(instance *base, error_info *error);
bool sort_bind(instance *base, void *input, error_info *error);
void sort_load(instance *base, const repetition *next);
bool sort_check(const instance *base, const repetition *done, error_info *error);
bool sort_dump(const instance *base, const repetition *last, const char *directory,
               error_info *error);

#define SORT_HOOKS                                                                                 \
    .unit = "keys/s", .instance_bytes = sizeof(sort_instance), .settle = sort_settle,              \
    .shrink = sort_shrink, .make_input = sort_make_input, .free_input = sort_free_input,           \
    .bind = sort_bind, .load = sort_load, .check = sort_check, .dump = sort_dump

/* A slot's key and value at an index, in either layout. */
static inline uint64_t slot_key(const sort_instance *self, const uint8_t *slot, size_t index) {
    return key_at(slot, self->packed ? 2 * index + 1 : index, self->problem.type);
}

static inline uint32_t slot_value(const sort_instance *self, const uint8_t *slot, size_t index) {
    return self->packed ? ((const uint32_t *)slot)[index * self->problem.key_bytes / 2]
                        : ((const uint32_t *)(slot + self->values_at))[index];
}

#endif
