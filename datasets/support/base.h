#ifndef DATASETS_SUPPORT_BASE_H
#define DATASETS_SUPPORT_BASE_H

#include "algos/runtime/base.h"

#endif
