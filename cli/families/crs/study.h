#ifndef CLI_FAMILIES_CRS_STUDY_H
#define CLI_FAMILIES_CRS_STUDY_H

#include "datasets/support/base.h"

/* The sizes that count as "near 1 MB", which is our choice. */
#define CRS_NEAR_FROM (256 * KIB)
#define CRS_NEAR_TO (4 * MIB)

#endif
