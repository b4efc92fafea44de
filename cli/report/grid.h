/* Text in aligned columns. Zero-initialise it. */
#ifndef CLI_REPORT_GRID_H
#define CLI_REPORT_GRID_H

#include "datasets/support/base.h"

#include <stdio.h>

typedef enum {
    CELL_LEFT,
    CELL_RIGHT,
    CELL_REST, /* runs to the end of its row, and widens no column */
} cell_kind;

typedef struct {
    char *text;
    cell_kind kind;
    size_t column;
} grid_cell;

typedef struct grid {
    grid_cell *cells;
    size_t count, next_column;
} grid;

void grid_add(grid *grid, cell_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void grid_end_row(grid *grid);

/* A whole row, from NULL-terminated texts. */
void grid_add_titles(grid *grid, const char *const *titles);

/* Prints and empties it. */
void grid_print(grid *grid, FILE *stream);

void grid_clear(grid *grid);

#endif
