#ifndef DATASETS_SUPPORT_TEXT_H
#define DATASETS_SUPPORT_TEXT_H

#include "algos/runtime/text.h"

#endif
