/* The families' figures and claims. */
#ifndef CLI_FAMILIES_STUDIES_H
#define CLI_FAMILIES_STUDIES_H

#include "cli/analysis/claims.h"
#include "cli/report/figure.h"

extern const study_list studies;

extern const study copy_study, crs_study, sort_study, segsort_study, bfs_study;
extern const figure_kind crs_figures[], sort_figures[], segsort_figures[], bfs_figures[];

/* A sort reads and writes each key and value at least once. */
double sort_traffic(const params *point);

void segsort_draw_maps(canvas *canvas);

#endif
