#define KEY_BITS 64
#define MAX_BY_XOR
#define TIER_NAME sort_64_avx512_xor
#include "algos/sort/lanes/avx512-inl.h"

#include "algos/sort/vector/table-inl.h"
