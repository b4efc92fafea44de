/* The packet coder on AVX2. */
#include "algos/runtime/simd/avx2.h"

enum { XOR_FOLD = 1, XOR_STEP_ROWS = 1 };

#include "algos/crs/xor_kernel-inl.h"

const crs_tier crs_xor_avx2 = {.needs = ISA_AVX2,
                               .width = VEC_BYTES,
                               .max_rows = XOR_MAX_ROWS,
                               .column_bytes = XOR_MAX_ROWS,
                               .tabulate = crs_tabulate_plain,
                               .product = xor_product_kernel,
                               .update = xor_update_kernel};
