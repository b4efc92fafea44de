/* Pieces of an HTML page. Any text may be given to them. */
#ifndef CLI_REPORT_HTML_H
#define CLI_REPORT_HTML_H

#include "cli/report/grid.h"

void html_text(FILE *page, const char *text);

/* <tag>text</tag> */
void html_element(FILE *page, const char *tag, const char *text);

/* Prints and empties a grid whose first row holds the titles. A long one is folded under `title`,
 * and one with no other row prints nothing. */
void html_table(FILE *page, const char *title, grid *grid);

/* As an image, in which nothing can run and no id can clash with the page's. */
void html_svg(FILE *page, const char *svg, const char *description);

#endif
