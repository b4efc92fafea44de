/* A sort's points and inputs. Small inputs come in many variants, or branch predictors would learn
 * them. A large input or a whole file has one, and the second input differs from it in one key and
 * one swap. */
#ifndef CLI_FAMILIES_SORT_INPUT_H
#define CLI_FAMILIES_SORT_INPUT_H

#include "cli/families/sort/reference.h"
#include "cli/model/family.h"
#include "datasets/key_file.h"
#include "datasets/keys.h"
#include "datasets/random.h"
#include "datasets/support/parallel.h"

extern const char *const length_law_names[];

/* The problem's sizes, without its buffers. */
pbench_sort sort_problem_at(const params *point);

void *sort_read_file(const char *path, const params *typed, params *found, bool segmented,
                     error_info *error);
bool sort_settle(params *point, const void *file, error_info *error);
bool sort_shrink(params *point);

typedef struct {
    pbench_sort problem;
    size_t inputs, variants;
    bool borrowed;          /* the keys and offsets are the file's */
    uint8_t *keys, *sorted; /* each variant's in turn */
    uint64_t *offsets;      /* likewise; a plain sort has one segment */
    uint64_t whole[2];      /* the offsets of a file that has none */
    uint64_t *pair_sums;    /* for each input */
    struct {
        bool exists;
        size_t at, sorted_at;
        uint64_t keys[2]; /* what inputs 0 and 1 have at those two places */
    } change;
    struct {
        size_t at; /* the second of two neighbours that change places, or 0 for none */
        uint64_t keys[2];
    } swap;
} sort_input;

size_t sort_input_bytes(const params *point);
void *sort_make_input(const params *point, void *file, uint64_t seed, error_info *error);
void sort_free_input(void *input, const void *file);

typedef struct {
    const void *keys, *sorted;
    const uint64_t *offsets;
    size_t segments;   /* at least 1 */
    uint64_t pair_sum; /* of pair_hash() over the keys and their positions */
} sort_view;

/* One input and its reference. It lasts until the next call. */
sort_view sort_input_view(sort_input *input, size_t number);

static inline uint64_t pair_hash(uint64_t key, uint64_t value) {
    return random_mix(key + value * 0x9E3779B97F4A7C15U);
}

#endif
