#include "algos/runtime/simd/avx2.h"

#include "algos/copy/copy-inl.h"

const copy_tier copy_avx2 = {ISA_AVX2, copy_range};
