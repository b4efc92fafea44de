#include "algos/runtime/tuning/setting.h"

const setting ocl_sort_settings[] = {
    {0},
};
