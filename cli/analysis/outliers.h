/* Results that a verdict must not rest on. Both take one family's timed results, and return the
 * rest of them, in the same order. */
#ifndef CLI_ANALYSIS_OUTLIERS_H
#define CLI_ANALYSIS_OUTLIERS_H

#include "cli/analysis/ceiling.h"

/* Leaves out results that stand far above or below the sizes next to them. */
result_list without_spikes(const result_view *view, result_list results, const family *family);

/* Leaves out OpenCL results that moved their bytes faster than a copy did on the same device. */
result_list without_excess(const result_view *view, result_list results, const family_guide *guide);

#endif
