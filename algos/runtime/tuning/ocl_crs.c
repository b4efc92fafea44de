#include "algos/runtime/tuning/setting.h"

const setting ocl_crs_settings[] = {
    {0},
};
