/* The one step that selects results, for tables, figures, the report and trends alike. */
#ifndef CLI_ANALYSIS_VIEW_H
#define CLI_ANALYSIS_VIEW_H

#include "cli/analysis/ratio_mean.h"
#include "cli/analysis/variation.h"

typedef struct {
    const result_set *set;
    result_list all, timed; /* those that are selected */
    group_list cases;
    /* Each of these is NULL unless it was chosen. */
    const char *x;        /* the key to run along */
    const char *series;   /* the key whose values are the lines or the columns */
    const char *baseline; /* its name */
    const char *title;
    const result **baselines;
} result_view;

result_view view_new(const result_set *set, result_list selected);

/* Whether running along this key, which may be NULL, means running from machine to machine. */
bool machines_lie_along(result_list results, const char *key);

/* Some of its results by family and machine; or by family alone if the machines lie along x. */
group_list view_parts(const result_view *view, result_list results);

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
