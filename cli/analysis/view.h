/* The one step that selects results, for tables, figures, the report and trends alike. */
#ifndef CLI_ANALYSIS_VIEW_H
#define CLI_ANALYSIS_VIEW_H

#include "cli/analysis/group.h"
#include "cli/analysis/ratio_mean.h"

typedef struct {
    const result_set *set;
    result_list all, timed; /* those that are selected */
    group_list cases;
    const char *x;        /* the key that was chosen to run along, or NULL */
    const char *baseline; /* its name, or NULL */
    const result **baselines;
} result_view;

result_view view_new(const result_set *set, result_list selected);

/* Some of its results by family and machine; or by family alone if hosts run along x. */
group_list view_parts(const result_view *view, result_list results);

/* These take --only, --x and --baseline as typed. What matches nothing gives ERROR_INPUT, with a
 * list of what exists. */
bool view_filter(result_view *view, text_list filters, error_info *error);
bool view_set_x(result_view *view, const char *key, error_info *error);
bool view_set_baseline(result_view *view, const char *name, error_info *error);

/* Whether a name, ALGO or ALGO/BACKEND, stands for this contender. */
bool baseline_names(const char *name, const char *algo, const char *backend);

/* The baseline at a result's point, even if it is not selected; or NULL. */
static inline const result *view_baseline(const result_view *view, const result *item) {
    return view->baseline ? view->baselines[item->position] : NULL;
}

/* The baseline's time over the result's, or NaN. */
double view_speedup(const result_view *view, const result *item);

/* The timed result that differs from `like` only in its "algo", or in one of its params. NULL if
 * there is none, or that is `like` itself. */
const result *view_with(const result_view *view, const result *like, const char *key,
                        const char *value);

/* The same algorithm and point on `seq`, likewise. */
const result *view_sequential(const result_view *view, const result *like);

#endif
