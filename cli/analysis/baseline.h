/* --baseline: for each result, the one that its speed-up is over. */
#ifndef CLI_ANALYSIS_BASELINE_H
#define CLI_ANALYSIS_BASELINE_H

#include "cli/analysis/view.h"

/* It takes ALGO, ALGO/BACKEND or KEY=VALUE. With the last, the key also becomes the view's series,
 * unless there is one or it is x. What matches nothing gives ERROR_INPUT. */
bool view_set_baseline(result_view *view, const char *typed, error_info *error);

/* Whether a name, ALGO or ALGO/BACKEND, stands for this contender. */
bool baseline_names(const char *name, const char *algo, const char *backend);

#endif
