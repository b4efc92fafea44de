/* The range, the ticks and the title of a chart's axes, which all its panels share. */
#ifndef CLI_REPORT_AXES_H
#define CLI_REPORT_AXES_H

#include "cli/base/samples.h"
#include "cli/report/chart.h"

typedef struct {
    const char *title; /* with its unit */
    double from, to;
    bool is_log;
    sample_list ticks;
    text_list labels;
} chart_axis;

/* `letters` is a panel's width, and `lines` its height, as text. */
chart_axis x_axis_of(const chart *chart, double letters);
chart_axis y_axis_of(const chart *chart, double lines);

/* Where a value lies, from 0 at the axis's start to 1 at its end. */
double axis_share(const chart_axis *axis, double value);

#endif
