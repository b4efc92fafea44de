#ifndef DATASETS_SUPPORT_ERROR_H
#define DATASETS_SUPPORT_ERROR_H

#include "algos/runtime/error.h"

#endif
