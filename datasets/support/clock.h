#ifndef DATASETS_SUPPORT_CLOCK_H
#define DATASETS_SUPPORT_CLOCK_H

#include "algos/runtime/clock.h"

#endif
