#include "algos/runtime/tuning/setting.h"

const setting ocl_copy_settings[] = {
    {0},
};
