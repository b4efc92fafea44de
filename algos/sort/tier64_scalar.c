#define KEY_BITS 64
#define TIER_NAME sort_64_scalar
#include "algos/sort/lanes/scalar-inl.h"

#include "algos/sort/vector/table-inl.h"
