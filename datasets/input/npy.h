/* NumPy's .npy format: a header in Python's notation, and then the items. */
#ifndef DATASETS_INPUT_NPY_H
#define DATASETS_INPUT_NPY_H

#include "datasets/input/content.h"

enum { NPY_MAX_DIMENSIONS = 8 };

typedef struct {
    char dtype[16]; /* as written, such as "<i8" */
    char kind;      /* its letter: i, u, f, b and so on */
    size_t item_bytes;
    bool big_endian, column_major;
    size_t dimensions, shape[NPY_MAX_DIMENSIONS], count;
    const char *items; /* within the content */
} npy_array;

static inline bool content_is_npy(const file_content *content) {
    return content_starts(content, "\x93NUMPY");
}

/* Checks that the content holds exactly the items that the header claims. */
bool npy_parse(npy_array *array, const file_content *content, error_info *error);

/* An item of at most 8 bytes, in the order of storage. Signed integers keep their sign. */
static inline uint64_t npy_item(const npy_array *array, size_t index) {
    const size_t spare_bits = 64 - 8 * array->item_bytes;
    const char *at = array->items + index * array->item_bytes;
    uint64_t bits = array->item_bytes == 8   ? little_endian_at(at, 8)
                    : array->item_bytes == 4 ? little_endian_at(at, 4)
                                             : little_endian_at(at, array->item_bytes);
    if (array->big_endian)
        bits = __builtin_bswap64(bits) >> spare_bits;
    return array->kind == 'i' ? (uint64_t)((int64_t)(bits << spare_bits) >> spare_bits) : bits;
}

#endif
