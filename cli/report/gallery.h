/* Figures on an HTML page: inside it if the canvas collected them, and otherwise beside it. */
#ifndef CLI_REPORT_GALLERY_H
#define CLI_REPORT_GALLERY_H

#include "cli/analysis/study.h"
#include "cli/report/chart.h"

void page_start(FILE *page, const char *title);

/* Each study's own figure, if the results came from a preset. */
void gallery_print_headlines(FILE *page, const canvas *canvas, study_list studies);

/* A family's figures. Those after the first few are folded if `folds`. */
void gallery_print(FILE *page, const canvas *canvas, const char *family, bool folds);

/* The first figure whose name starts so, and has `rather` in it if any has; or NULL. */
const drawing *gallery_find(const canvas *canvas, const char *start, const char *rather);

/* Writes index.html among the canvas's files. */
bool gallery_write_index(const canvas *canvas, study_list studies, error_info *error);

#endif
