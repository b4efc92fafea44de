/* Where a chart's panels and their titles stand on the page. Lengths are in points. */
#ifndef CLI_REPORT_PANELS_H
#define CLI_REPORT_PANELS_H

#include "cli/report/axes.h"

typedef enum { WIDTH_SINGLE, WIDTH_DOUBLE, WIDTH_SCREEN } figure_width;

/* The most series that one panel can show. A panel with more is cut into several. */
enum { PANEL_MAX_SERIES = 7 };

typedef struct {
    chart_panel panel;
    size_t row, column;
} placed_panel;

/* A line of text above a row of panels. */
typedef struct {
    const char *text;
    size_t row, column;
    size_t line; /* upwards, from 0 */
    bool spans_row;
} panel_heading;

typedef struct {
    uint32_t width, font;
    double panel_width, panel_height;
    size_t rows, columns;
    LIST_OF(placed_panel) panels;
    LIST_OF(panel_heading) headings;
    size_t first_heading_lines, heading_lines; /* above the first row, and above each other one */
    chart_axis x, y;
} arrangement;

arrangement panels_arrange(const chart *chart, figure_width width);

/* The text in lines that fit the width. They break after a phrase if they can, or else at a space.
 */
text_list wrap_text(const char *text, double width, uint32_t font);

#endif
