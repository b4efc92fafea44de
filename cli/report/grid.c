#include "cli/report/grid.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdarg.h>
#include <stdlib.h>

enum { GAP = 2 };

void grid_add(grid *grid, cell_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_flatten(text_from_list(format, arguments));
    va_end(arguments);
    grid->cells = array_grow(grid->cells, grid->count, sizeof(grid_cell));
    grid->cells[grid->count++] = (grid_cell){text, kind, grid->next_column++};
}

void grid_end_row(grid *grid) {
    grid->next_column = 0;
}

void grid_print(grid *grid, FILE *stream) {
    size_t *widths = array_new(grid->count, sizeof *widths);
    const grid_cell *end = grid->cells + grid->count;
    for (const grid_cell *cell = grid->cells; cell < end; cell++) {
        if (cell->kind != CELL_REST)
            widths[cell->column] = max_size(widths[cell->column], text_letters(cell->text));
    }
    size_t owed = 0; /* spaces are printed only when text follows them */
    for (const grid_cell *cell = grid->cells; cell < end; cell++) {
        const size_t padding =
            cell->kind == CELL_REST ? 0 : widths[cell->column] - text_letters(cell->text);
        owed += cell->kind == CELL_RIGHT ? padding : 0;
        if (*cell->text) {
            fprintf(stream, "%*s%s", (int)owed, "", cell->text);
            owed = 0;
        }
        owed += GAP + (cell->kind == CELL_LEFT ? padding : 0);
        if (cell + 1 == end || cell[1].column == 0) {
            fputc('\n', stream);
            owed = 0;
        }
    }
    free(widths);
    grid_clear(grid);
}

void grid_clear(grid *grid) {
    for (size_t i = 0; i < grid->count; i++)
        free(grid->cells[i].text);
    free(grid->cells);
    *grid = (struct grid){0};
}

void grid_add_titles(grid *grid, const char *const *titles) {
    for (; *titles; titles++)
        grid_add(grid, CELL_LEFT, "%s", *titles);
    grid_end_row(grid);
}
