/* Turns series of points into a self-contained gnuplot script, and the script into an image. */
#ifndef CLI_REPORT_CHART_H
#define CLI_REPORT_CHART_H

#include "cli/analysis/view.h"

typedef struct {
    double x, y;
    double low, high; /* the band around y */
    bool noisy;
} chart_point;

static inline chart_point exact_point(double x, double y) {
    return (chart_point){x, y, y, y, false};
}

/* Styles from 1 are an algorithm's colour. Style 0 is grey, for a line of reference. */
enum { STYLE_REFERENCE = 0 };

/* The dash is the back end's. Markers, and the shades of bars, go by a series' place in its figure.
 */
typedef struct {
    const char *label;
    uint32_t style, dash;
} series_look;

/* A chart with more series than a figure can show is drawn in parts. */
enum { FIGURE_MAX_SERIES = 6, CHART_MAX_SERIES = 96 };

typedef enum {
    X_WHOLE,  /* linear */
    X_BINARY, /* logarithmic */
    X_BYTES,  /* likewise */
    X_NAMED,  /* places from 1, which get bars */
} x_scale;

/* Its strings may hold any text. */
typedef struct {
    const char *script; /* an embedded file of plots/, or NULL for lines or bars */
    const char *name;   /* of its files */
    const char *title, *subtitle, *x_label, *y_label;
    const char *y_unit; /* "×" for a ratio; NULL for numbers with a prefix */
    x_scale x_scale;
    bool shows_ideal;           /* the line y = x, which counts as a series */
    text_list x_ticks, y_ticks; /* names for the places from 1, where an axis has no scale */
    struct chart_series *items;
    size_t count;
    bool overflowed;
} chart;

/* Adds a point to the series with that label, which is made if it is new. */
void chart_add(chart *chart, series_look look, chart_point point);

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_TEXT } image_format;
extern const char *const image_format_names[]; /* by image_format, then NULL */

typedef struct {
    const char *name, *title, *family;
    const char *image; /* its text if it was collected, and otherwise its file's name */
    bool continues;    /* it is a further part of the one before */
} drawing;

typedef enum { WIDTH_SINGLE, WIDTH_DOUBLE, WIDTH_SCREEN } figure_width;
extern const char *const figure_width_names[]; /* of the first two, then NULL */

/* Where charts go. It keeps its first failure, and writes the remaining scripts all the same. */
typedef struct canvas {
    const result_view *view;
    const char *directory;
    image_format format;
    figure_width width;
    bool collects;      /* it keeps each image, and leaves no file */
    bool is_quiet;      /* it prints nothing */
    const char *family; /* that the next charts are about */

    LIST_OF(drawing) drawings;
    lookup names; /* one for each chart */
    bool failed;
    error_info error;
} canvas;

/* Draws the chart unless it has no series, and prints each image's path. */
void canvas_draw(canvas *canvas, const chart *whole);

#endif
