#define KEY_BITS 64
#define TIER_NAME sort_64_neon
#include "algos/sort/lanes/neon-inl.h"

#include "algos/sort/vector/table-inl.h"
