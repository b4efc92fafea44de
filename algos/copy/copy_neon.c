#include "algos/runtime/simd/neon.h"

#include "algos/copy/copy-inl.h"

const copy_tier copy_neon = {ISA_NEON, copy_range};
