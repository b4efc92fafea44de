/* The packet coder on 64-bit words. */
#include "algos/runtime/simd/scalar.h"

enum { XOR_FOLD = 1, XOR_STEP_ROWS = 1 };

#include "algos/crs/xor_kernel-inl.h"

const crs_tier crs_xor_scalar = {.width = VEC_BYTES,
                                 .max_rows = XOR_MAX_ROWS,
                                 .column_bytes = XOR_MAX_ROWS,
                                 .tabulate = crs_tabulate_plain,
                                 .product = xor_product_kernel,
                                 .update = xor_update_kernel};
