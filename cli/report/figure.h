/* Cuts a family's results into charts, so that no line runs through unlike points: there is one
 * chart for each machine and each value of the axes that are neither along x nor among its series.
 */
#ifndef CLI_REPORT_FIGURE_H
#define CLI_REPORT_FIGURE_H

#include "cli/report/chart.h"

typedef struct figure figure;

typedef struct {
    const char *name, *title, *script;
    const char *x_key; /* a number in params, or "threads" */
    const char *x_label;
    const char *y_label;     /* NULL for the family's throughput */
    const char *overlaid[2]; /* keys of point axes whose values become series, or NULL */
    bool by_backend;         /* a chart for each, where one would be too crowded */
    bool (*wanted)(const result *result); /* NULL for all that have a time */
    void (*fill)(figure *figure);
} figure_kind;

struct figure {
    const figure_kind *kind;
    const family *family;
    const result_set *all;
    const result *const *results;
    size_t count;
    chart chart;
    bool *shown; /* per axis, whether labels must name it */
    bool several_devices, several_origins;
};

void draw_figures(canvas *canvas, const family *family, const figure_kind *kind);

/* The series of a result's algorithm, back end and options. `note` ends its label. */
chart_series *figure_series(figure *figure, const result *result, const char *note);

double figure_x(const figure *figure, const result *result);

/* A result's throughput with its interval, at `x`. */
chart_point throughput_point(const result *result, double x);

/* The time of `over` divided by that of `under`, with the widest band that their intervals allow.
 */
chart_point ratio_point(double x, const result *over, const result *under);

/* A `fill` that draws each result's throughput. */
void figure_fill_throughput(figure *figure);

/* A `fill` for devices, which also draws each result's end-to-end throughput. */
void figure_fill_with_transfers(figure *figure);

/* The same in every figure, whichever algorithms ran. */
uint32_t algorithm_style(const family *family, const char *name);

/* The dash that a result's back end has in every figure. */
uint32_t backend_dash(const result *result);

/* Every figure of each of the NULL-terminated families, and their scaling by thread count. */
bool draw_families(canvas *canvas, const family *const *families, pb_error *error);

/* For `wanted`. */
bool result_is_on_device(const result *result);

#endif
