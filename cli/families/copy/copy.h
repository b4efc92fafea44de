/* The smallest family: memory bandwidth, which is the ceiling for the others. */
#ifndef CLI_FAMILIES_COPY_COPY_H
#define CLI_FAMILIES_COPY_COPY_H

#include "cli/report/figure.h"

extern const family copy_family;

void copy_draw(canvas *canvas);

/* Adds the built-in copy's results to a figure by size: where that figure's problem would stand if
 * it moved its bytes as fast. It moves `traffic` bytes for each byte of its size. */
void copy_add_ceiling(figure *figure, double traffic);

#endif
