/* Which figures a command draws. No line may run through unlike points, so results are cut into a
 * figure for each value of the keys that are not along x, among the series or among the panels. */
#ifndef CLI_REPORT_FIGURE_SET_H
#define CLI_REPORT_FIGURE_SET_H

#include "cli/analysis/claims.h"
#include "cli/report/figure.h"

/* Whether --x, --series or --baseline says what to draw. */
static inline bool view_chooses_figure(const result_view *view) {
    return view->x || view->series || view->baseline;
}

/* The figures of the studies that these findings are about. */
void draw_studies(canvas *canvas, finding_list findings);

/* The figures that the view chooses; or else every kind that each family has, and their scaling. */
void draw_figures(canvas *canvas);

#endif
