/* Sorting, as the harness sees it. The segsort family is the same problem with offsets, and shares
 * all that is declared here. */
#ifndef CLI_FAMILIES_SORT_SORT_H
#define CLI_FAMILIES_SORT_SORT_H

#include "cli/measure/family.h"
#include "datasets/key_type.h"

extern const family sort_family;

typedef struct {
    key_type type;
    bool pairs;
    size_t count;
} sort_shape;

/* ---- Options ---- */

extern const char *const distribution_names[], *const length_law_names[],
                                                   *const header_rule_names[];

#define HEADER_AXIS                                                                                \
    {                                                                                              \
        .option = "header", .key = "header", .help = "whether --input starts with a header row",   \
        .kind = AXIS_WORD, .words = header_rule_names, .reads_file = true                          \
    }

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
         .words = key_type_names},                                                                 \
        {.option = "payload",                                                                      \
         .key = "payload",                                                                         \
         .help = "pairs carry each key's position",                                                \
         .fallback = "keys",                                                                       \
         .kind = AXIS_WORD,                                                                        \
         .words = (const char *const[]){"keys", "pairs", NULL}},                                   \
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
         .kind = AXIS_CUSTOM,                                                                      \
         .parse = sort_parse_column,                                                               \
         .label = sort_label_column,                                                               \
         .reads_file = true},                                                                      \
        HEADER_AXIS

bool sort_parse_column(const char *text, cJSON *choices, pb_error *error);
char *sort_label_column(const cJSON *params);
sort_shape sort_shape_in(const cJSON *params);
bool sort_inspect(const char *path, cJSON *params, bool segmented, pb_error *error);
bool sort_finish_params(cJSON *params, pb_error *error);
bool sort_shrink(cJSON *params);

/* ---- Input ---- */

/* Small inputs come in several variants, or branch predictors would learn them. */
typedef struct {
    sort_shape shape;
    size_t segments; /* 0 for a plain sort */
    size_t variants;
    uint8_t *keys;     /* each variant's in turn */
    uint64_t *offsets; /* likewise */
    uint32_t specials;
    void *reference; /* variant 0, sorted when a check first needs it */
} sort_input;

size_t sort_input_bytes(sort_shape shape, size_t segments);
void *sort_make_input(const cJSON *params, const input_source *source, pb_error *error);
void sort_free_input(void *input);

/* ---- Cases ---- */

typedef struct {
    instance base;
    pbench_sort problem;
    sort_input *input;
    uint8_t *shared;
    size_t values_at, offsets_at, slot_bytes; /* the layout of a slot */
    bool packed, stable;
    const cJSON *params;
    /* What a built-in implementation adds to the record: before it runs, and from the last run. */
    cJSON *outcome;
    const pbench_job *job; /* segsort only */
} sort_instance;

instance *sort_describe(const cJSON *params, const pbench_impl *impl);
bool sort_bind(instance *base, const void *input, uint8_t *shared, pb_error *error);
void sort_stage(instance *base);
void sort_load(instance *base, size_t slot, size_t input);
void sort_select(instance *base, size_t slot);
bool sort_check(const instance *base, pb_error *error);
bool sort_dump(const instance *base, const char *directory, pb_error *error);
void sort_record(const instance *base, cJSON *record);
void sort_free_instance(instance *base);

/* The output's key and value at an index, in either layout. */
uint64_t sort_output_key(const sort_instance *self, size_t index);
uint32_t sort_output_value(const sort_instance *self, size_t index);

bool sort_guards_intact(const sort_instance *self);

#define SORT_HOOKS                                                                                 \
    .unit = "keys/s", .finish_params = sort_finish_params, .shrink = sort_shrink,                  \
    .make_input = sort_make_input, .free_input = sort_free_input, .bind = sort_bind,               \
    .stage = sort_stage, .load = sort_load, .select = sort_select, .check = sort_check,            \
    .dump = sort_dump, .record = sort_record, .free_instance = sort_free_instance

extern const preset sort_presets[];

#endif
