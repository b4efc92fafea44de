/* A chart as a gnuplot script that needs no other file: its data and texts, and then the drawing
 * code of plots/. */
#ifndef CLI_REPORT_SCRIPT_H
#define CLI_REPORT_SCRIPT_H

#include "cli/report/panels.h"

#include <stdio.h>

/* The script expects FORMAT and IMAGE to be set before it. */
void script_print(FILE *script, const chart *chart, figure_width width);

#endif
