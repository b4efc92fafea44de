/* Grids and text in Markdown, LaTeX and HTML. */
#include "cli/report/grid.h"

#include "datasets/support/text.h"

#include <string.h>

enum { MAX_OPEN_ROWS = 24 };

static void print_escaped(FILE *stream, const char *text, const char *special,
                          const char *joining) {
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(stream, "&#%d;%s", *text, strchr(joining, *text) ? "&#8203;" : "");
        else
            fputc((uint8_t)*text < ' ' ? ' ' : *text, stream);
    }
}

/* How many cells the row lacks, if this one ends it. */
static size_t cells_missing(const grid *grid, size_t index) {
    const size_t filled = grid->items[index].column + 1;
    return grid_ends_row(grid, index) && filled < grid->title_count ? grid->title_count - filled
                                                                    : 0;
}

/* ---- Markdown ---- */

void markdown_text(FILE *stream, const char *text) {
    print_escaped(stream, text, "\\`*_[]()<>|&~!#@:$", "@#:");
}

/* A table is for pasting into a file that people edit, so it is escaped no more than it must be. */
void markdown_readable(FILE *stream, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", stream);
        else
            fprintf(stream, strchr("\\`*_[]|~$", *text) ? "\\%c" : "%c",
                    (uint8_t)*text < ' ' ? ' ' : *text);
    }
}

void grid_print_markdown(const grid *grid, void (*print_text)(FILE *, const char *), FILE *stream) {
    for (size_t i = 0; grid_has_rows(grid) && i < grid->count; i++) {
        const char *stress = grid->items[i].stressed ? "**" : "";
        fprintf(stream, "| %s", stress);
        print_text(stream, grid->items[i].text);
        fprintf(stream, "%s ", stress);
        for (size_t n = cells_missing(grid, i); n > 0; n--)
            fputs("| ", stream);
        fputs(grid_ends_row(grid, i) ? "|\n" : "", stream);
        for (size_t column = 0; i + 1 == grid->title_count && column <= i; column++)
            fprintf(stream, "|--%c%s", grid->items[column].kind == CELL_RIGHT ? ':' : '-',
                    column == i ? "|\n" : "");
    }
}

/* ---- LaTeX ---- */

/* The first byte of U+0180. pdfLaTeX stops at most letters from there on. */
enum { BEYOND_LATIN = 0xC6 };

static void latex_text(FILE *stream, const char *text) {
    static const char *const spellings[][2] = {{"\\", "\\textbackslash{}"},
                                               {"~", "\\textasciitilde{}"},
                                               {"^", "\\textasciicircum{}"},
                                               {"<", "\\textless{}"},
                                               {">", "\\textgreater{}"},
                                               {"|", "\\textbar{}"},
                                               {"`", "\\textasciigrave{}"},
                                               {"'", "\\textquotesingle{}"},
                                               {"\"", "\\texttt{\"}"},
                                               {"[", "{[}"},
                                               {"]", "{]}"},
                                               {"*", "{*}"},
                                               {"×", "$\\times$"},
                                               {"±", "$\\pm$"},
                                               {"µ", "$\\mu$"}};
    for (size_t length = 0; *text; text += length) {
        size_t row = 0;
        while (row < COUNT_OF(spellings) && !starts_with(text, spellings[row][0]))
            row++;
        for (length = 1; ((uint8_t)text[length] & 0xC0) == 0x80;)
            length++;
        if (row < COUNT_OF(spellings))
            fputs(spellings[row][1], stream);
        else if ((uint8_t)*text >= BEYOND_LATIN)
            fprintf(stream, "\\ifdefined\\Umathchar %.*s\\else?\\fi{}", (int)length, text);
        else if (*text == '-' && text[1] == '-')
            fputs("-{}", stream);
        else
            fprintf(stream, strchr("#$%&_{}", *text) ? "\\%.*s" : "%.*s", (int)length,
                    (uint8_t)*text < ' ' ? " " : text);
    }
}

void grid_print_latex(const grid *grid, const char *caption, const char *label, FILE *stream) {
    if (!grid_has_rows(grid))
        return;
    fputs("% Needs \\usepackage{booktabs}.\n\\begin{table}\n\\centering\\small\n", stream);
    fputs(*caption ? "\\caption{" : "\\refstepcounter{table}",
          stream); /* so that the label has a number */
    latex_text(stream, caption);
    fprintf(stream, "%s\n\\label{%s}\n\\begin{tabular}{", *caption ? "}" : "", label);
    for (size_t i = 0; i < grid->title_count; i++)
        fputc(grid->items[i].kind == CELL_RIGHT ? 'r' : 'l', stream);
    fputs("}\n\\toprule\n", stream);
    for (size_t i = 0; i < grid->count; i++) {
        fputs(grid->items[i].stressed ? "\\textbf{" : "", stream);
        latex_text(stream, grid->items[i].text);
        fputs(grid->items[i].stressed ? "}" : "", stream);
        for (size_t n = cells_missing(grid, i); n > 0; n--)
            fputs(" &", stream);
        fputs(grid_ends_row(grid, i) ? " \\\\\n" : " & ", stream);
        fputs(i + 1 == grid->title_count ? "\\midrule\n" : "", stream);
    }
    fputs("\\bottomrule\n\\end{tabular}\n\\end{table}\n", stream);
}

/* ---- HTML ---- */

void html_text(FILE *stream, const char *text) {
    print_escaped(stream, text, "&<>\"'", "");
}

void html_element(FILE *stream, const char *tag, const char *text) {
    fprintf(stream, "<%s>", tag);
    html_text(stream, text);
    fprintf(stream, "</%.*s>", (int)strcspn(tag, " "), tag);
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
        const char *tag = interned("%s%s", i < grid->title_count ? "th" : "td",
                                   cell->kind == CELL_REST    ? " colspan=\"99\""
                                   : cell->kind == CELL_RIGHT ? " class=\"number\""
                                                              : "");
        fputs(cell->column == 0 ? "\n<tr>" : "", stream);
        html_element(stream, cell->stressed ? joined(tag, " ", "data-best") : tag, cell->text);
    }
    fputs("</table></div></details>\n", stream);
}
