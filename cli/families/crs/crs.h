/* Cauchy Reed-Solomon coding, as the harness sees it. */
#ifndef CLI_FAMILIES_CRS_CRS_H
#define CLI_FAMILIES_CRS_CRS_H

#include "algos/crs/matrix.h"
#include "cli/measure/family.h"
#include "cli/report/claims.h"

extern const family crs_family;

enum { CRS_AXIS_COUNT = 6, CRS_IMPL_COUNT = 6 };
extern const axis crs_axes[CRS_AXIS_COUNT];
extern const pbench_impl crs_impls[CRS_IMPL_COUNT];

bool crs_inspect_file(const char *path, cJSON *params, pb_error *error);
bool crs_check_options(const cJSON *typed, pb_error *error);
bool crs_finish_params(cJSON *params, pb_error *error);

/* Fills in a problem's transform, which is preparation for every implementation. */
void crs_problem_transform(const pbench_crs *problem, crs_transform *transform);

/* Per data byte: a coder reads k shards and writes its targets. */
double crs_traffic(const cJSON *params);

extern const preset crs_presets[];
extern const claim crs_claims[];
void crs_draw(struct canvas *canvas);

#endif
