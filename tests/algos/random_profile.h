/* Random valid profiles, drawn from the table of settings. */
#ifndef TESTS_ALGOS_RANDOM_PROFILE_H
#define TESTS_ALGOS_RANDOM_PROFILE_H

#include <pbench/algos.h>

/* Has values for the CPU's settings that concern a family, and for "segsort" a map. Half of the
 * profiles have small thresholds, so that small inputs take the steps that are meant for large
 * ones. One in five is NULL. A failure shows the latest. */
pb_profile *random_profile(const char *family);

#endif
