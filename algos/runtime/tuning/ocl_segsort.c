#include "algos/runtime/tuning/setting.h"

const setting ocl_segsort_settings[] = {
    {0},
};
