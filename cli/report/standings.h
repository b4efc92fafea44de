/* Who is fastest where, and by how much: the tables of a report. Each fills a grid, titles first.
 */
#ifndef CLI_REPORT_STANDINGS_H
#define CLI_REPORT_STANDINGS_H

#include "cli/report/grid.h"
#include "cli/report/results.h"

/* For each sweep along a family's first axis, the ranges that one contender wins. */
void standings_winners(grid *grid, const result_set *set, const family *family);

/* Each built-in algorithm against each plug-in that ran at the same points. */
void standings_peers(grid *grid, const result_set *set, const family *family);

/* The least traffic that each algorithm's job takes, as a share of what `ceiling` moves. */
void standings_ceiling(grid *grid, const result_set *set, const family *family,
                       const struct family *ceiling);

#endif
