/* A report's ratios for one family: to its peers, and to the bandwidth ceiling. */
#ifndef CLI_REPORT_RATIOS_H
#define CLI_REPORT_RATIOS_H

#include "cli/report/ceiling.h"
#include "cli/report/grid.h"

typedef struct {
    grid peers;   /* each built-in algorithm against each plug-in that ran at the same points */
    grid ceiling; /* the least traffic that each algorithm's job takes, as a share of a copy's */
} ratio_tables;

/* For timed results of the study's family on one machine, of which there must be some. */
ratio_tables ratios_new(const result_view *view, const study *study, result_list results);

#endif
