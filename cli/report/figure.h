/* Cuts a family's results into charts, so that no line runs through unlike points: there is one
 * chart for each machine and each value of the axes that are neither along x nor among its series.
 */
#ifndef CLI_REPORT_FIGURE_H
#define CLI_REPORT_FIGURE_H

#include "cli/analysis/ceiling.h"
#include "cli/analysis/layout.h"
#include "cli/report/chart.h"

typedef struct figure figure;

typedef struct figure_kind {
    const char *name, *title;
    const char *x_key, *x_label;
    /* The rest is optional. Without them, it draws every result's throughput. */
    const char *y_label;
    const char *algo; /* only this algorithm's results, or those that are `wanted` */
    bool (*wanted)(const result *item);
    const char *overlaid[2]; /* keys of a point whose values become series */
    bool is_ratio;
    bool by_backend; /* a chart for each, where one would be too crowded */
    /* A key and a value: it draws each time over that of the result which has them instead. */
    const char *against[2];
    void (*fill)(figure *figure);
} figure_kind;

struct figure {
    const figure_kind *kind;
    const result_view *view;
    const ceiling *ceiling;
    result_list results;
    layout layout; /* its `options` are the keys that the series' labels name */
    chart chart;
    lookup places; /* along x */
};

/* The figures that the view's x or baseline choose. Without those, it is every figure of each
 * family's study, and their scaling by thread count. */
bool draw_figures(canvas *canvas, study_list studies, error_info *error);

/* The study of the result's family, or else one that is empty. */
study study_of(study_list studies, const result *item);

/* ---- For `fill` ---- */

/* The same in every figure, whichever algorithms ran. */
series_look algorithm_look(const family *family, const char *name);

/* Adds a point at the result's x, to the series of its algorithm, back end and options. `note` ends
 * the series' label. */
void figure_add(figure *figure, const result *item, const char *note, chart_point point);

/* These leave x at 0. A ratio of times gets the widest band that their intervals allow. */
chart_point throughput_point(const result *item);
chart_point seconds_point(const result *item);
chart_point ratio_point(const result *over, const result *under);

void figure_fill_throughput(figure *figure);

/* For a figure by size: where its problem would stand if it moved its bytes as fast as a copy. */
void figure_add_ceiling(figure *figure);

/* For `wanted`. */
bool result_has_transfers(const result *item);

#endif
