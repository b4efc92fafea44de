/* Results grouped as the study compares them. A scenario is one input on one back end and device,
 * and a strategy's slowdown there is its time over the best strategy's. */
#ifndef CLI_FAMILIES_SEGSORT_SCENARIOS_H
#define CLI_FAMILIES_SEGSORT_SCENARIOS_H

#include "cli/families/segsort/segsort.h"
#include "cli/report/results.h"

typedef struct {
    const result *example;
    double ns[SEG_STRATEGY_COUNT]; /* NaN for a strategy that has no time */
    seg_strategy best;
} scenario;

typedef struct {
    scenario *items;
    size_t count;
} scenario_list;

/* Those in which at least two strategies have a time. Free the items. */
scenario_list scenarios_in(const result_set *set);

static inline double scenario_slowdown(const scenario *scenario, seg_strategy strategy) {
    return scenario->ns[strategy] / scenario->ns[scenario->best];
}

static inline const char *scenario_backend(const scenario *scenario) {
    return json_text(scenario->example->record, "backend");
}

/* The OpenCL device's name, or else the CPU's. */
const char *scenario_device(const scenario *scenario);

#endif
