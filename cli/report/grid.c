#include "cli/report/grid.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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
    const grid_cell *end = grid_has_rows(grid) ? grid->cells + grid->count : grid->cells;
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
        owed += GAP + (cell->kind == CELL_RIGHT ? 0 : padding);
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

void grid_add_titles(grid *grid, size_t left, const char *titles) {
    while (*titles) {
        const size_t length = strcspn(titles, "|");
        grid_add(grid, grid->count < left ? CELL_LEFT : CELL_RIGHT, "%.*s", (int)length, titles);
        titles += length + (titles[length] == '|');
    }
    grid->title_count = grid->count;
    grid_end_row(grid);
}

void markdown_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]()<>|&~!#@:$", *text))
            fprintf(stream, "&#%d;%s", *text, strchr("@#:", *text) ? "&#8203;" : "");
        else
            fputc((uint8_t)*text < ' ' ? ' ' : *text, stream);
    }
}

void grid_print_markdown(grid *grid, FILE *stream) {
    for (size_t i = 0; grid_has_rows(grid) && i < grid->count; i++) {
        const grid_cell *cell = &grid->cells[i];
        fputs(cell->kind == CELL_BOLD ? "| **" : "| ", stream);
        markdown_text(stream, cell->text);
        fputs(cell->kind == CELL_BOLD ? "** " : " ", stream);
        if (i + 1 < grid->count && cell[1].column > 0)
            continue;
        for (size_t column = cell->column + 1; column < grid->title_count; column++)
            fputs("|  ", stream);
        fputs("|\n", stream);
        for (size_t column = 0; i + 1 == grid->title_count && column <= i; column++)
            fprintf(stream, "|--%c%s", grid->cells[column].kind == CELL_RIGHT ? ':' : '-',
                    column == i ? "|\n" : "");
    }
    grid_clear(grid);
}
