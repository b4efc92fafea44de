/* Results grouped as the study compares them. A scenario is one input on one back end and device,
 * and a strategy's slowdown there is its time over the best strategy's. */
#ifndef CLI_FAMILIES_SEGSORT_SCENARIOS_H
#define CLI_FAMILIES_SEGSORT_SCENARIOS_H

#include "cli/families/segsort/strategy.h"
#include "cli/report/result_set.h"

typedef struct {
    const result *example;
    double slowdowns[SEG_STRATEGY_COUNT]; /* NaN for a strategy that has no time */
    seg_strategy best;
} scenario;

typedef struct {
    scenario *items;
    size_t count;
} scenario_list;

void scenarios_add(scenario_list *list, scenario item);

/* Those in which at least two strategies have a time. Free the items. */
scenario_list scenarios_in(result_list results);

#endif
