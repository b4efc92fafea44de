#include "cli/report/html.h"

#include <ctype.h>
#include <string.h>

enum { MAX_OPEN_ROWS = 24 };

void html_text(FILE *page, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text))
            fprintf(page, "&#%d;", *text);
        else
            fputc((uint8_t)*text < ' ' ? ' ' : *text, page);
    }
}

void html_element(FILE *page, const char *tag, const char *text) {
    fprintf(page, "<%s>", tag);
    html_text(page, text);
    fprintf(page, "</%.*s>", (int)strcspn(tag, " "), tag);
}

static void print_cells(FILE *page, const grid *grid) {
    for (size_t i = 0, row = 0; i < grid->count; i++) {
        const grid_cell *cell = &grid->cells[i];
        row += cell->column == 0;
        fputs(cell->column == 0 ? "\n<tr>" : "", page);
        html_element(page,
                     row == 1                   ? "th"
                     : cell->kind == CELL_RIGHT ? "td class=\"number\""
                                                : "td",
                     cell->text);
    }
}

void html_table(FILE *page, const char *title, grid *grid) {
    size_t rows = 0;
    for (size_t i = 0; i < grid->count; i++)
        rows += i > 0 && grid->cells[i].column == 0;
    if (rows) {
        fprintf(page, "<details%s><summary>", rows <= MAX_OPEN_ROWS ? " open" : "");
        html_text(page, title);
        fputs("</summary><div class=\"scroll\"><table>", page);
        print_cells(page, grid);
        fputs("</table></div></details>\n", page);
    }
    grid_clear(grid);
}

void html_svg(FILE *page, const char *svg, const char *description) {
    fputs("<img alt=\"", page);
    html_text(page, description);
    fputs("\" src=\"data:image/svg+xml,", page);
    for (; *svg; svg++) {
        if (isalnum((uint8_t)*svg) || strchr(" '(),-./:;=_", *svg))
            fputc(*svg, page);
        else
            fprintf(page, "%%%02X", (uint8_t)*svg);
    }
    fputs("\">", page);
}
