#define KEY_BITS 32
#define PAIRS 0
#define METHODS_NAME sort_keys_32
#include "algos/sort/items/table-inl.h"
