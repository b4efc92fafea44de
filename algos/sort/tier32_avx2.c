#define KEY_BITS 32
#define TIER_NAME sort_32_avx2
#include "algos/sort/lanes/avx2-inl.h"

#include "algos/sort/vector/table-inl.h"
