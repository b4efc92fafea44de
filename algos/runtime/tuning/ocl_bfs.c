#include "algos/runtime/tuning/setting.h"

const setting ocl_bfs_settings[] = {
    {0},
};
