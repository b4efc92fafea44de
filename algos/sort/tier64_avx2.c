#define KEY_BITS 64
#define TIER_NAME sort_64_avx2
#include "algos/sort/lanes/avx2-inl.h"

#include "algos/sort/vector/table-inl.h"
