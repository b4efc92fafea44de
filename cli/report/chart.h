/* Turns series of points into a self-contained gnuplot script, and the script into an image. */
#ifndef CLI_REPORT_CHART_H
#define CLI_REPORT_CHART_H

#include "cli/report/group.h"

typedef struct {
    double x, y;
    double low, high; /* the band around y */
    bool noisy;
} chart_point;

static inline chart_point exact_point(double x, double y) {
    return (chart_point){x, y, y, y, false};
}

/* Styles from 1 are an algorithm's colour and marker. Style 0 is grey, for a line of reference. */
enum { STYLE_REFERENCE = 0 };

/* A second series in one style and dash gets the next free dash. */
typedef struct {
    const char *label;
    uint32_t style, dash;
} series_look;

/* No legend can hold more, and gnuplot's time grows with the square of their number. */
enum { CHART_MAX_SERIES = 100 };

/* Its strings may hold any text. */
typedef struct {
    const char *script; /* an embedded file of plots/ */
    const char *name;   /* of its files */
    const char *title, *subtitle, *x_label, *y_label;
    text_list x_ticks, y_ticks; /* names for the places from 1, where an axis has no scale */
    bool x_is_bytes;
    struct chart_series *items;
    size_t count;
    bool overflowed;
} chart;

/* Adds a point to the series with that label, which is made if it is new. */
void chart_add(chart *chart, series_look look, chart_point point);

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_TEXT } image_format;
extern const char *const image_format_names[]; /* by image_format, then NULL */

typedef struct {
    const char *name, *title, *image;
} drawing;

/* Where charts go. It keeps its first failure, and writes the remaining scripts all the same. */
typedef struct canvas {
    const result_view *view;
    const char *directory;
    image_format format;
    bool collects; /* it keeps each image as one of its items, and leaves no file */

    drawing *items;
    size_t count;
    lookup names; /* one for each chart */
    bool failed;
    pb_error error;
} canvas;

/* Draws the chart unless it has no series, and prints the image's path. */
void canvas_draw(canvas *canvas, chart *chart);

#endif
