/* The types of keys that can be generated, read and sorted. */
#ifndef DATASETS_KEY_TYPE_H
#define DATASETS_KEY_TYPE_H

#include "datasets/support/base.h"

#include <pbench/algos.h>

typedef enum {
    KEY_U32 = PB_U32,
    KEY_I32 = PB_I32,
    KEY_F32 = PB_F32,
    KEY_U64 = PB_U64,
    KEY_I64 = PB_I64,
    KEY_F64 = PB_F64,
} key_type;

#define SORT_MAX_COUNT PB_SORT_MAX_COUNT

static inline size_t key_bytes(key_type type) {
    return pb_type_bytes((pb_type)type);
}

static inline bool key_is_unsigned(key_type type) {
    return type == KEY_U32 || type == KEY_U64;
}

static inline bool key_is_float(key_type type) {
    return type == KEY_F32 || type == KEY_F64;
}

#endif
