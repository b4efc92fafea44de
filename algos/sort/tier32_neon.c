#define KEY_BITS 32
#define TIER_NAME sort_32_neon
#include "algos/sort/lanes/neon-inl.h"

#include "algos/sort/vector/table-inl.h"
