#ifndef CLI_REPORT_GNUPLOT_H
#define CLI_REPORT_GNUPLOT_H

#include "datasets/support/error.h"

/* Runs gnuplot on a script, in its directory and without a shell. */
bool gnuplot_run(const char *directory, const char *script, pb_error *error);

#endif
