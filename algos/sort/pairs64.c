#define KEY_BITS 64
#define PAIRS 1
#define METHODS_NAME sort_pairs_64
#include "algos/sort/items/table-inl.h"
