/* Who is fastest where, and by how much: a report's tables for one family. */
#ifndef CLI_REPORT_RANKINGS_H
#define CLI_REPORT_RANKINGS_H

#include "cli/report/grid.h"
#include "cli/report/group.h"
#include "cli/report/study.h"

typedef struct {
    grid winners; /* for each sweep over the sizes, the ranges that one contender wins */
    grid peers;   /* each built-in algorithm against each plug-in that ran at the same points */
    grid ceiling; /* the least traffic that each algorithm's job takes, as a share of a copy's */
} rankings;

rankings rankings_new(const result_view *view, const study *study);

#endif
