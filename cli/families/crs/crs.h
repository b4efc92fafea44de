/* Cauchy Reed-Solomon coding, as the harness sees it. */
#ifndef CLI_FAMILIES_CRS_CRS_H
#define CLI_FAMILIES_CRS_CRS_H

#include "cli/measure/family.h"

#include <pbench/algos.h>

extern const family crs_family;

enum { CRS_AXIS_COUNT = 6 };
extern const axis crs_axes[CRS_AXIS_COUNT];

bool crs_inspect_file(const char *path, cJSON *params, pb_error *error);
bool crs_check_options(const cJSON *typed, pb_error *error);
bool crs_finish_params(cJSON *params, pb_error *error);

extern const preset crs_presets[];

#endif
