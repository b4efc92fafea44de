#include "cli/families/sort/sort.h"

#include "cli/report/figure.h"

void sort_draw(canvas *canvas) {
    (void)canvas;
}
