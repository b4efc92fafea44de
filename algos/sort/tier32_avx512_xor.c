#define KEY_BITS 32
#define MAX_BY_XOR
#define TIER_NAME sort_32_avx512_xor
#include "algos/sort/lanes/avx512-inl.h"

#include "algos/sort/vector/table-inl.h"
