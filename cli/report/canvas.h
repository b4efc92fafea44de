/* Where charts go: it writes each one's script, and has gnuplot draw the image. */
#ifndef CLI_REPORT_CANVAS_H
#define CLI_REPORT_CANVAS_H

#include "cli/analysis/guide.h"
#include "cli/analysis/view.h"
#include "cli/report/panels.h"

typedef enum { IMAGE_SVG, IMAGE_PNG, IMAGE_PDF, IMAGE_TEXT } image_format;
extern const char *const image_format_names[]; /* by image_format, then NULL */
extern const char
    *const figure_width_names[]; /* by figure_width, but for the screen's; then NULL */

/* What a chart is about. */
typedef struct {
    const char *family;
    const study *study; /* NULL unless it is one of a study's own figures */
    const char *kind;   /* the name of its kind of figure */
    result_list results;
} chart_topic;

typedef struct {
    const char *name, *title;
    const char *image; /* its text if it was collected, and otherwise its file's name */
    chart_topic topic;
} drawing;

/* It keeps its first failure, and writes the remaining scripts all the same. */
typedef struct canvas {
    const result_view *view;
    const char *directory; /* with NULL, it draws nothing */
    image_format format;
    figure_width width;
    bool collects;     /* it keeps each image, and leaves no file */
    bool is_quiet;     /* it prints nothing */
    chart_topic topic; /* of the next charts */

    LIST_OF(drawing) drawings;
    lookup names;  /* one for each chart */
    lookup styles; /* those that have been given out by name */
    bool failed;
    error_info error;
} canvas;

/* Draws the chart unless it has nothing to show, and prints the image's path. */
void canvas_draw(canvas *canvas, const chart *whole);

/* False, with the first failure, if any chart could not be drawn. */
bool canvas_succeeded(const canvas *canvas, error_info *error);

#endif
