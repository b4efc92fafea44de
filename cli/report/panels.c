#include "cli/report/panels.h"

#include "datasets/support/text.h"

#include <math.h>
#include <string.h>

/* By figure_width. Papers have columns of about 3.3 inches, and pages of 7. */
static const struct {
    uint32_t width, font, font_with_panels, most_columns;
} papers[] = {{238, 8, 7, 2}, {504, 9, 8, 4}, {504, 10, 8, 4}};

/* As shares of the font's size. plots/style.gp has the same. */
#define LETTER 0.58
#define LINE 1.3
#define PROSE_LETTER 0.55 /* text with spaces is narrower than names and numbers */

#define TALLEST_PANEL 210.0
#define SHORTEST_PANEL 62.0
#define PAGE_HEIGHT 500.0 /* what the panels together should stay within */

typedef LIST_OF(chart_panel) panel_list;

text_list wrap_text(const char *text, double width, uint32_t font) {
    const size_t room = (size_t)(width / (PROSE_LETTER * font));
    text_list lines = {0};
    while (*text) {
        size_t end = 0;
        for (size_t at = 1, phrase = 0; text[at] && (at <= room || !end); at++) {
            phrase =
                text[at] == ' ' && strchr(",;.", text[at - 1]) && 4 * at > 3 * room ? at : phrase;
            end = phrase ? phrase : text[at] == ' ' && text[at - 1] != '%' ? at : end;
        }
        end = end && text_letters(text) > room ? end : strlen(text);
        APPEND(lines, interned("%.*s", (int)end, text));
        text += end + (text[end] != '\0');
    }
    return lines;
}

/* Each piece has an even share of the series, and all the lines of reference. */
static void add_pieces(panel_list *all, const chart *chart, const chart_panel *whole) {
    const size_t count = WHERE(line, whole->lines, !line_is_reference(chart, line)).count;
    const size_t pieces = chart->form == CHART_SERIES ? divide_up(count, PANEL_MAX_SERIES) : 1;
    for (size_t piece = 0; count > 0 && piece < pieces; piece++) {
        chart_panel own = {.name = whole->name};
        size_t met = 0;
        FOR_EACH (line, whole->lines) {
            if (line_is_reference(chart, line) || met++ * pieces / count == piece)
                APPEND(own.lines, line);
        }
        APPEND(*all, own);
    }
}

static size_t place_among(text_list *names, const char *name) {
    size_t at = 0;
    while (at < names->count && names->items[at] != name)
        at++;
    if (at == names->count)
        APPEND(*names, name);
    return at;
}

static void set_columns(arrangement *made, size_t columns) {
    made->columns = max_size(columns, 1);
    made->panel_width = (made->width - 6.5 * made->font) / (double)made->columns - 1.3 * made->font;
}

static size_t add_heading(arrangement *made, const char *text, panel_heading place) {
    const text_list lines = wrap_text(
        text, place.spans_row ? made->width - 7.0 * made->font : made->panel_width + made->font,
        made->font);
    for (size_t i = 0; i < lines.count; i++)
        APPEND(made->headings, (panel_heading){lines.items[i], place.row, place.column,
                                               place.line + lines.count - 1 - i, place.spans_row});
    return lines.count;
}

/* As in a table: the columns' titles stand at the top, and each row's title stands over the row. */
static void arrange_in_grid(arrangement *made, panel_list panels, text_list rows,
                            text_list columns) {
    set_columns(made, columns.count);
    made->rows = rows.count;
    FOR_EACH (panel, panels)
        APPEND(made->panels, (placed_panel){panel, place_among(&rows, panel.name.row),
                                            place_among(&columns, panel.name.column)});
    for (size_t row = 0; row < rows.count; row++)
        made->heading_lines = max_size(
            made->heading_lines,
            add_heading(made, rows.items[row], (panel_heading){.row = row, .spans_row = true}));
    made->first_heading_lines = made->heading_lines;
    for (size_t column = 0; column < columns.count; column++) {
        const size_t lines =
            add_heading(made, columns.items[column],
                        (panel_heading){.column = column, .line = made->heading_lines});
        made->first_heading_lines =
            max_size(made->first_heading_lines, made->heading_lines + lines);
    }
}

/* As words do: one after another, each with its whole title. */
static void arrange_in_flow(arrangement *made, panel_list panels, size_t most_columns) {
    const size_t usual = panels.count == 4 ? 2 : panels.count > 9 ? 4 : 3;
    set_columns(made, min_size(min_size(usual, most_columns), panels.count));
    made->rows = divide_up(panels.count, made->columns);
    for (size_t i = 0; i < panels.count; i++) {
        const placed_panel next = {panels.items[i], i / made->columns, i % made->columns};
        const char *title = joined(next.panel.name.row, ", ", next.panel.name.column);
        APPEND(made->panels, next);
        made->heading_lines = max_size(
            made->heading_lines,
            add_heading(made, title, (panel_heading){.row = next.row, .column = next.column}));
    }
    made->first_heading_lines = made->heading_lines;
}

static double panel_height(const arrangement *made, const chart *chart) {
    const double gap = LINE * made->font * ((double)made->heading_lines + 0.6);
    const double room = fmax(PAGE_HEIGHT / (double)made->rows - gap, SHORTEST_PANEL);
    const double shape = made->columns > 2                         ? 1.05
                         : made->columns == 1 && made->width > 300 ? 0.5
                                                                   : 0.8;
    if (chart->form != CHART_SERIES)
        return fmin(2.2 * made->font * (double)chart->y_ticks.count, fmin(room, TALLEST_PANEL));
    return fmin(fmin(shape * made->panel_width, made->rows > 1 ? 120 : TALLEST_PANEL), room);
}

arrangement panels_arrange(const chart *chart, figure_width width) {
    panel_list panels = {0};
    text_list rows = {0};
    text_list columns = {0};
    FOR_EACH (panel, chart->panels)
        add_pieces(&panels, chart, panel);
    FOR_EACH (panel, panels) {
        place_among(&rows, panel.name.row);
        place_among(&columns, panel.name.column);
    }
    arrangement made = {.width = papers[width].width,
                        .font =
                            panels.count > 1 ? papers[width].font_with_panels : papers[width].font};
    const size_t most_columns = papers[width].most_columns;
    if (panels.count == chart->panels.count && rows.count > 1 && columns.count > 1 &&
        columns.count <= max_size(most_columns, 3))
        arrange_in_grid(&made, panels, rows, columns);
    else
        arrange_in_flow(&made, panels,
                        panels.count == 3 && width == WIDTH_SINGLE ? 1 : most_columns);
    made.panel_height = panel_height(&made, chart);
    made.x = x_axis_of(chart, made.panel_width / (LETTER * made.font));
    made.y = y_axis_of(chart, made.panel_height / (LINE * made.font));
    return made;
}
