#include "cli/report/grid.h"

#include "datasets/support/text.h"

#include <stdarg.h>
#include <string.h>

enum { GAP = 2 };

static const char *flat_text(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static const char *flat_text(const char *format, va_list arguments) {
    return intern_owned(text_flatten(text_from_list(format, arguments)));
}

void print_line(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stream, "%s\n", flat_text(format, arguments));
    va_end(arguments);
}

void grid_add(grid *grid, cell_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    APPEND(*grid, (grid_cell){flat_text(format, arguments), kind, grid->next_column++, false});
    va_end(arguments);
}

void grid_end_row(grid *grid) {
    grid->next_column = 0;
}

void grid_stress(grid *grid, bool stressed) {
    grid->items[grid->count - 1].stressed = stressed;
}

void grid_add_title(grid *grid, cell_kind kind, const char *title) {
    grid->next_column = grid->title_count++;
    grid_add(grid, kind, "%s", title);
    grid_end_row(grid);
}

void grid_add_titles(grid *grid, const char *titles) {
    while (*titles) {
        const bool right = *titles == '>';
        const size_t length = strcspn(titles, "|");
        grid_add_title(grid, right ? CELL_RIGHT : CELL_LEFT,
                       interned("%.*s", (int)length - right, titles + right));
        titles += length + (titles[length] == '|');
    }
}

grid grid_new(const char *titles) {
    grid made = {0};
    grid_add_titles(&made, titles);
    return made;
}

void grid_add_texts(grid *grid, const char *const *texts) {
    for (size_t at = grid->next_column; *texts; texts++, at++)
        grid_add(grid, at < grid->title_count ? grid->items[at].kind : CELL_REST, "%s", *texts);
}

void grid_print(const grid *grid, FILE *stream) {
    size_t *widths = pool_new(grid->count, sizeof *widths);
    FOR_EACH_REF (cell, *grid) {
        if (cell->kind != CELL_REST)
            widths[cell->column] = max_size(widths[cell->column], text_letters(cell->text));
    }
    size_t owed = 0; /* spaces are printed only when text follows them */
    for (size_t i = 0; grid_has_rows(grid) && i < grid->count; i++) {
        const grid_cell *cell = &grid->items[i];
        const size_t padding =
            cell->kind == CELL_REST ? 0 : widths[cell->column] - text_letters(cell->text);
        owed += cell->kind == CELL_RIGHT ? padding : 0;
        if (*cell->text) {
            fprintf(stream, "%*s%s", (int)owed, "", cell->text);
            owed = 0;
        }
        owed += GAP + (cell->kind == CELL_RIGHT ? 0 : padding);
        if (grid_ends_row(grid, i)) {
            fputc('\n', stream);
            owed = 0;
        }
    }
}
