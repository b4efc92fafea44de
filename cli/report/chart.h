/* Turns series of points into a self-contained gnuplot script, and the script into an image. */
#ifndef CLI_REPORT_CHART_H
#define CLI_REPORT_CHART_H

#include "cli/report/results.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_TEXT } image_format;
extern const char *const image_format_names[]; /* by image_format, then NULL */

/* Where figures go. It keeps its first failure, and writes the remaining scripts all the same. */
typedef struct canvas {
    const result_set *results;
    const char *directory;
    image_format format;
    cJSON
        *collected; /* if set, it gets each figure's "name", "title" and "svg", and no file stays */
    size_t figure_count;
    lookup names;
    bool failed;
    pb_error error;
} canvas;

typedef struct {
    double x, y;
    double low, high; /* the band around y */
} chart_point;

/* Styles from 1 are an algorithm's colour and marker. Style 0 is grey, for a line of reference. */
enum { STYLE_REFERENCE = 0 };

typedef struct {
    char *label;
    uint32_t style, dash;
    chart_point *points;
    size_t count;
} chart_series;

/* It owns its strings, which may hold any text. */
typedef struct {
    const char *script; /* an embedded file of plots/ */
    char *name;         /* of its files */
    char *title, *subtitle, *x_label, *y_label;
    char *x_ticks, *y_ticks; /* names for the places from 1, where an axis has no scale */
    bool x_is_bytes;
    chart_series *series;
    size_t count;
} chart;

/* The series with this label, made if it is new. A second series in one style and dash gets the
 * next free dash. */
chart_series *chart_find_series(chart *chart, const char *label, uint32_t style, uint32_t dash);

void series_add(chart_series *series, chart_point point);

static inline chart_point exact_point(double x, double y) {
    return (chart_point){x, y, y, y};
}

void chart_add_tick(char **ticks, const char *name);

/* Draws the chart unless it has no series, prints the image's path, and frees the chart. */
void canvas_draw(canvas *canvas, chart *chart);

#endif
