/* Each family's guide to judging and showing its results. A family's figures.c has its guide, and
 * its study.c the claims of the studies that it repeats. */
#ifndef CLI_FAMILIES_GUIDES_H
#define CLI_FAMILIES_GUIDES_H

#include "cli/analysis/claims.h"
#include "cli/report/figure.h"

extern const family_guide copy_guide, crs_guide, sort_guide, segsort_guide, bfs_guide;

extern const claim crs_claims[], bitonic_claims[], classic_claims[], segsort_claims[], bfs_claims[];

/* What the segmented sort shares with the sort. */
double sort_traffic(const params *point);
extern const key_wording sort_wordings[];

#endif
