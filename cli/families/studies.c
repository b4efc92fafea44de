#include "cli/families/studies.h"

static const study *all[] = {&copy_study, &crs_study, &sort_study, &segsort_study, &bfs_study};
const study_list studies = {all, COUNT_OF(all)};
