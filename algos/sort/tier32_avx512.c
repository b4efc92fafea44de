#define KEY_BITS 32
#define TIER_NAME sort_32_avx512
#include "algos/sort/lanes/avx512-inl.h"

#include "algos/sort/vector/table-inl.h"
