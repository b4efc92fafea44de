/* Text for people: tables in four formats, and single lines. Any text may be given to them. */
#ifndef CLI_REPORT_GRID_H
#define CLI_REPORT_GRID_H

#include "cli/base/lookup.h"

#include <stdio.h>

typedef enum {
    CELL_LEFT,
    CELL_RIGHT,
    CELL_REST, /* runs to the end of its row, and widens no column */
} cell_kind;

typedef struct {
    const char *text;
    cell_kind kind;
    size_t column;
    bool stressed;
} grid_cell;

/* Zero-initialise it, or start it with its titles. */
typedef struct grid {
    grid_cell *items;
    size_t count, next_column, title_count;
} grid;

/* The titles have '|' between them, and those of columns on the right start with '>'. */
grid grid_new(const char *titles);
void grid_add_titles(grid *grid, const char *titles);
void grid_add_title(grid *grid, cell_kind kind, const char *title);

void grid_add(grid *grid, cell_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);
void grid_end_row(grid *grid);

/* Makes the last cell bold, in the formats that can. */
void grid_stress(grid *grid, bool stressed);

/* Texts that are aligned as their titles are. One past the last title runs on. */
#define GRID_CELLS(grid, ...) grid_add_texts(grid, (const char *const[]){__VA_ARGS__, NULL})
#define GRID_ROW(grid, ...) (GRID_CELLS(grid, __VA_ARGS__), grid_end_row(grid))
void grid_add_texts(grid *grid, const char *const *texts);

static inline bool grid_has_rows(const grid *grid) {
    return grid->count > grid->title_count;
}

static inline bool grid_ends_row(const grid *grid, size_t index) {
    return index + 1 == grid->count || grid->items[index + 1].column == 0;
}

/* These print nothing if it has only titles. A long one is folded in HTML, under `caption`. */
void grid_print(const grid *grid, FILE *stream);
void grid_print_markdown(const grid *grid, void (*print_text)(FILE *, const char *), FILE *stream);
void grid_print_latex(const grid *grid, const char *caption, const char *label, FILE *stream);
void grid_print_html(const grid *grid, const char *caption, FILE *stream);

/* Control characters become spaces, and a line break follows. */
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

/* Nothing in the text becomes markup, a link or a mention. */
void markdown_text(FILE *stream, const char *text);
void markdown_readable(FILE *stream, const char *text); /* leaves addresses and mentions */
void html_text(FILE *stream, const char *text);
void html_element(FILE *stream, const char *tag, const char *text);

#endif
