/* The map of methods that a profile may hold. */
#ifndef CLI_FAMILIES_SEGSORT_PROFILE_MAP_H
#define CLI_FAMILIES_SEGSORT_PROFILE_MAP_H

#include "cli/model/family.h"

/* Whether a cell of the job's profile gives seg-auto its method. */
bool profile_picks_method(const pbench_job *job);

#endif
