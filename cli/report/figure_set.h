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

/* Judges the studies that the results put to the test, draws their figures, and returns their
 * findings. With `even_untested`, it also takes any other study that gets a figure. */
finding_list draw_studies(canvas *canvas, bool even_untested);

/* The figures that the view chooses; or else every kind that each family has, and their scaling. */
void draw_figures(canvas *canvas);

#endif
