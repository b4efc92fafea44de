#define KEY_BITS 64
#define TIER_NAME sort_64_avx512
#include "algos/sort/lanes/avx512-inl.h"

#include "algos/sort/vector/table-inl.h"
