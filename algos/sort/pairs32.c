#define KEY_BITS 32
#define PAIRS 1
#define METHODS_NAME sort_pairs_32
#include "algos/sort/items/table-inl.h"
