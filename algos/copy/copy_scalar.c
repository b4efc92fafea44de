#include "algos/runtime/simd/scalar.h"

#include "algos/copy/copy_kernel.h"

const copy_tier copy_scalar = {0, copy_range};
