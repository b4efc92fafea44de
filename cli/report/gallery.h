/* Figures on an HTML page: inside it if the canvas collected them, and otherwise beside it. */
#ifndef CLI_REPORT_GALLERY_H
#define CLI_REPORT_GALLERY_H

#include "cli/report/canvas.h"

#include <stdio.h>

void page_start(FILE *page, const char *title);

void gallery_print_figure(FILE *page, const canvas *canvas, const drawing *figure);

/* A family's figures, but for its studies' own. Those after the first few are folded if `folds`. */
void gallery_print(FILE *page, const canvas *canvas, const char *family, bool folds);

#endif
