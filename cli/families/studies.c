#include "cli/families/studies.h"

const study *const studies[] = {&copy_study,    &crs_study, &sort_study,
                                &segsort_study, &bfs_study, NULL};
