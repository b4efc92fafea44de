#define KEY_BITS 64
#define TIER_NAME sort_64_scalar
#include "algos/sort/lanes/scalar.h"

#include "algos/sort/vector/table.h"
