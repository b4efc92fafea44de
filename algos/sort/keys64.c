#define KEY_BITS 64
#define PAIRS 0
#define METHODS_NAME sort_keys_64
#include "algos/sort/items/table-inl.h"
