/* Text in aligned columns. Zero-initialise it. */
#ifndef CLI_REPORT_GRID_H
#define CLI_REPORT_GRID_H

#include "datasets/support/base.h"

#include <stdio.h>

typedef enum {
    CELL_LEFT,
    CELL_RIGHT,
    CELL_BOLD, /* on the left, and stressed where the format can */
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
    size_t title_count;
} grid;

void grid_add(grid *grid, cell_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void grid_end_row(grid *grid);

/* The first row, from titles with '|' between them. All but the first `left` are on the right. */
void grid_add_titles(grid *grid, size_t left, const char *titles);

static inline bool grid_has_rows(const grid *grid) {
    return grid->count > grid->title_count;
}

/* These print it unless it has only titles, and empty it. */
void grid_print(grid *grid, FILE *stream);
void grid_print_markdown(grid *grid, FILE *stream);

void grid_clear(grid *grid);

/* Prints text so that nothing in it becomes markup, a link or a mention. */
void markdown_text(FILE *stream, const char *text);

#endif
