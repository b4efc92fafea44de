/* One family's speed against its peers, and against the bandwidth ceiling. */
#ifndef CLI_ANALYSIS_RATIOS_H
#define CLI_ANALYSIS_RATIOS_H

#include "cli/analysis/ceiling.h"

/* One contender against another, over the points of one sweep. */
typedef struct {
    const char *sweep, *contender, *other;
    ratio_mean mean;
    double least, most;
} ratio_row;

typedef struct {
    LIST_OF(ratio_row *) rows;
    lookup by_names;
} ratio_list;

typedef struct {
    ratio_list peers; /* each built-in algorithm against each plug-in that ran at the same points */
    ratio_list
        ceiling; /* the least traffic that each algorithm's job takes, as a share of a copy's */
} ratios;

/* For timed results of the guide's family on one machine, of which there must be some. */
ratios ratios_new(const result_view *view, const family_guide *guide, result_list results);

#endif
