#include "cli/report/grid.h"

#include "datasets/support/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = 2, MAX_OPEN_ROWS = 24 };

typedef struct grid_cell {
    const char *text;
    cell_kind kind;
    size_t column;
} grid_cell;

static const char *flat_text(const char *format, va_list arguments) PRINTF_LIKE(1, 0);
static const char *flat_text(const char *format, va_list arguments) {
    char *text = text_flatten(text_from_list(format, arguments));
    const char *pooled = intern(text);
    free(text);
    return pooled;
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
    APPEND(*grid, (grid_cell){flat_text(format, arguments), kind, grid->next_column++});
    va_end(arguments);
}

void grid_end_row(grid *grid) {
    grid->next_column = 0;
}

grid grid_new(const char *titles) {
    grid made = {0};
    for (; *titles; made.title_count++) {
        const bool right = *titles == '>';
        const size_t length = strcspn(titles, "|");
        grid_add(&made, right ? CELL_RIGHT : CELL_LEFT, "%.*s", (int)length - right,
                 titles + right);
        titles += length + (titles[length] == '|');
    }
    grid_end_row(&made);
    return made;
}

void grid_add_texts(grid *grid, const char *const *texts) {
    for (size_t at = grid->next_column; *texts; texts++, at++)
        grid_add(grid, at < grid->title_count ? grid->items[at].kind : CELL_REST, "%s", *texts);
}

static bool ends_row(const grid *grid, size_t index) {
    return index + 1 == grid->count || grid->items[index + 1].column == 0;
}

void grid_print(const grid *grid, FILE *stream) {
    size_t *widths = pool_new(grid->count, sizeof *widths);
    for (size_t i = 0; i < grid->count; i++) {
        const grid_cell *cell = &grid->items[i];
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
        if (ends_row(grid, i)) {
            fputc('\n', stream);
            owed = 0;
        }
    }
}

static void print_escaped(FILE *stream, const char *text, const char *special,
                          const char *joining) {
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(stream, "&#%d;%s", *text, strchr(joining, *text) ? "&#8203;" : "");
        else
            fputc((uint8_t)*text < ' ' ? ' ' : *text, stream);
    }
}

void markdown_text(FILE *stream, const char *text) {
    print_escaped(stream, text, "\\`*_[]()<>|&~!#@:$", "@#:");
}

void html_text(FILE *stream, const char *text) {
    print_escaped(stream, text, "&<>\"'", "");
}

void html_element(FILE *stream, const char *tag, const char *text) {
    fprintf(stream, "<%s>", tag);
    html_text(stream, text);
    fprintf(stream, "</%.*s>", (int)strcspn(tag, " "), tag);
}

void grid_print_markdown(const grid *grid, FILE *stream) {
    for (size_t i = 0; grid_has_rows(grid) && i < grid->count; i++) {
        const char *stress = grid->items[i].kind == CELL_BOLD ? "**" : "";
        fprintf(stream, "| %s", stress);
        markdown_text(stream, grid->items[i].text);
        fprintf(stream, "%s %s", stress, ends_row(grid, i) ? "|\n" : "");
        for (size_t column = 0; i + 1 == grid->title_count && column <= i; column++)
            fprintf(stream, "|--%c%s", grid->items[column].kind == CELL_RIGHT ? ':' : '-',
                    column == i ? "|\n" : "");
    }
}

void grid_print_html(const grid *grid, const char *caption, FILE *stream) {
    if (!grid_has_rows(grid))
        return;
    const bool is_short = grid->count <= (MAX_OPEN_ROWS + 1) * grid->title_count;
    fprintf(stream, "<details%s>", is_short ? " open" : "");
    html_element(stream, "summary", caption);
    fputs("<div class=\"scroll\"><table>", stream);
    for (size_t i = 0; i < grid->count; i++) {
        const grid_cell *cell = &grid->items[i];
        const char *tag = cell->kind == CELL_RIGHT ? "td class=\"number\"" : "td";
        fputs(cell->column == 0 ? "\n<tr>" : "", stream);
        html_element(stream, i < grid->title_count ? "th" : tag, cell->text);
    }
    fputs("</table></div></details>\n", stream);
}
