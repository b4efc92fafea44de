/* What generators and readers ask about a key's type. */
#ifndef DATASETS_KEY_TYPE_H
#define DATASETS_KEY_TYPE_H

#include "datasets/support/base.h"

#include <pbench/algos.h>

static inline bool key_is_unsigned(pb_type type) {
    return type == PB_U32 || type == PB_U64;
}

static inline bool key_is_float(pb_type type) {
    return type == PB_F32 || type == PB_F64;
}

#endif
