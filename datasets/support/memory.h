#ifndef DATASETS_SUPPORT_MEMORY_H
#define DATASETS_SUPPORT_MEMORY_H

#include "algos/runtime/memory.h"

#endif
