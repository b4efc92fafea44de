/* What one figure shows: lines of points in one or more panels, which share their axes and a
 * legend. Its strings may hold any text. */
#ifndef CLI_REPORT_CHART_H
#define CLI_REPORT_CHART_H

#include "cli/base/lookup.h"

typedef struct {
    double x, y;
    double low, high; /* the band around y; in a heat map, both are the cell's ratio */
    bool noisy;
} chart_point;

static inline chart_point exact_point(double x, double y) {
    return (chart_point){x, y, y, y, false};
}

/* A style is a colour with a marker. Those from 1 are the algorithms', and those below 0 are for
 * series of any other kind, such as machines. Style 0 is grey, for a line of reference. */
enum { STYLE_REFERENCE = 0 };
enum { DASH_SOLID, DASH_DASHED, DASH_DOTTED, DASH_DASH_DOT, DASH_COUNT = 6 };

/* An entry of the legend. */
typedef struct {
    const char *label;
    int32_t style;
    uint32_t dash;
} series_look;

/* Panels stand in rows and columns by these two titles. Either may be "" or NULL. */
typedef struct {
    const char *row, *column;
} panel_name;

/* One series in one panel. */
typedef struct {
    size_t series; /* in the legend */
    chart_point *items;
    size_t count;
} chart_line;

typedef struct {
    panel_name name;
    LIST_OF(chart_line *) lines;
} chart_panel;

typedef enum {
    X_WHOLE,  /* linear */
    X_BINARY, /* logarithmic */
    X_BYTES,  /* likewise */
    X_NAMED,  /* places from 1, which get bars */
} x_scale;

typedef enum { Y_RATE, Y_SECONDS, Y_RATIO, Y_COUNT } y_quantity;

typedef enum {
    CHART_SERIES,   /* lines, or bars where x has names or only one value */
    CHART_HEAT_MAP, /* cells, each with a ratio, which the one series names */
    CHART_CHOICES,  /* cells, each in the look of its series */
} chart_form;

/* Beyond these a figure cannot be read. Its caption then says that it is not whole. */
enum { CHART_MAX_PANELS = 64, CHART_MAX_SERIES = 96 };

typedef struct {
    chart_form form;
    const char *name; /* of its files */
    const char *title, *caption;
    const char *x_label, *y_label; /* the axis adds y's unit */
    x_scale x_scale;
    y_quantity y_quantity;
    const char *y_unit;            /* of a rate, such as "B/s" */
    text_list x_ticks, y_ticks;    /* names for the places from 1, where an axis has no scale */
    double y_limit;                /* where the y axis ends at the latest, unless it is 0 */
    double shaded_from, shaded_to; /* a stretch of x to mark, unless both are 0 */

    LIST_OF(series_look) legend;
    LIST_OF(chart_panel *) panels;
    lookup by_name;
    bool overflowed;
} chart;

/* Adds a point to the series with that label in that panel. Each is made if it is new. */
void chart_add(chart *chart, panel_name panel, series_look look, chart_point point);

/* Adds the line y = level + slope × x to every panel, for reference. Call it after the points. */
void chart_add_rule(chart *chart, series_look look, double level, double slope);

static inline bool line_is_reference(const chart *chart, const chart_line *line) {
    return chart->legend.items[line->series].style == STYLE_REFERENCE;
}

typedef struct {
    double least, most;
} extent;

/* Lines of reference do not count. With no points, `least` is above `most`. */
extent chart_x_extent(const chart *chart);

bool chart_has_bars(const chart *chart);

#endif
