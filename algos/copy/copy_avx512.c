#include "algos/runtime/simd/avx512.h"

#include "algos/copy/copy-inl.h"

const copy_tier copy_avx512 = {ISA_AVX512, copy_range};
