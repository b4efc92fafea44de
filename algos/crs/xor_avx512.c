/* The packet coder on AVX-512. */
#include "algos/runtime/simd/avx512.h"

enum { XOR_FOLD = 2, XOR_STEP_ROWS = 2 };

#include "algos/crs/xor_kernel-inl.h"

const crs_tier crs_xor_avx512 = {.needs = ISA_AVX512,
                                 .width = VEC_BYTES,
                                 .max_rows = XOR_MAX_ROWS,
                                 .column_bytes = XOR_MAX_ROWS,
                                 .tabulate = crs_tabulate_plain,
                                 .product = xor_product_kernel,
                                 .update = xor_update_kernel};
