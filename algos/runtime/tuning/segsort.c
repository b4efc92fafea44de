#include "algos/runtime/tuning/setting.h"

const setting segsort_settings[] = {
    {0},
};
