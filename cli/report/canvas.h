/* Where charts go: a folder of scripts, and of the images that gnuplot makes from them. */
#ifndef CLI_REPORT_CANVAS_H
#define CLI_REPORT_CANVAS_H

#include "cli/report/chart.h"
#include "cli/report/group.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_TEXT } image_format;
extern const char *const image_format_names[]; /* by image_format, then NULL */

typedef struct {
    const char *name, *title;
    char *svg;
} drawing;

/* It keeps its first failure, and writes the remaining scripts all the same. */
typedef struct canvas {
    const result_view *view;
    const char *directory;
    image_format format;
    bool collects; /* it keeps each image among its drawings, and leaves no file */

    drawing *drawings;
    size_t drawing_count;
    lookup names; /* one for each chart */
    bool failed;
    pb_error error;
} canvas;

/* Draws the chart unless it has no series, prints the image's path, and frees the chart. */
void canvas_draw(canvas *canvas, chart *chart);

void canvas_free(canvas *canvas);

#endif
