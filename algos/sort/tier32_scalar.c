#define KEY_BITS 32
#define TIER_NAME sort_32_scalar
#include "algos/sort/lanes/scalar-inl.h"

#include "algos/sort/vector/table-inl.h"
