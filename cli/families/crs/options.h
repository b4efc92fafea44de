#ifndef CLI_FAMILIES_CRS_OPTIONS_H
#define CLI_FAMILIES_CRS_OPTIONS_H

#include "cli/model/family.h"

enum { CRS_AXIS_COUNT = 9 };
extern const axis crs_axes[CRS_AXIS_COUNT];
extern const preset crs_presets[];

static inline size_t crs_stripes(const params *point) {
    return max_size(params_integer(point, "stripes"), 1);
}

bool crs_settle(params *point, const void *file, error_info *error);

#endif
