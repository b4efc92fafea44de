/* Which colour, marker and dash a series has. They are the same in every figure. */
#ifndef CLI_REPORT_LOOKS_H
#define CLI_REPORT_LOOKS_H

#include "cli/report/canvas.h"

/* A built-in algorithm or a peer has its own style, whichever others ran. */
series_look algorithm_look(canvas *canvas, const result *item);

/* For a series that stands for a value of any other key, such as a machine. */
int32_t value_style(canvas *canvas, const result *item, const char *key);

uint32_t backend_dash(const result *item);

#endif
