#include "algos/runtime/simd/scalar.h"

#include "algos/copy/copy-inl.h"

const copy_tier copy_scalar = {0, copy_range};
