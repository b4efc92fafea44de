#include "cli/report/script.h"

#include "cli/report/grid.h"
#include "datasets/support/embedded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Two lines coincide if most of their points are nearer than this, in points on the page. */
#define NEAR_ON_PAGE 2.5

/* Inside a data block, nothing is quoted, expanded or run. The colon keeps any text from ending the
 * block or reading as a comment. */
static void print_block(FILE *script, const char *name, text_list lines) {
    fprintf(script, "$%s << END\n", name);
    FOR_EACH (line, lines)
        print_line(script, ":%s", line);
    fputs("END\n", script);
}

/* gnuplot takes a tick's label as a format. */
static void print_axis(FILE *script, const char *name, const chart_axis *axis) {
    text_list formats = {0};
    FOR_EACH (label, axis->labels) {
        char *format = pool_new(2 * strlen(label) + 1, 1);
        APPEND(formats, format);
        for (; *label; label++)
            format = stpncpy(format, *label == '%' ? "%%" : label, 1 + (*label == '%'));
    }
    print_block(script, joined(name, "", "TICKS"), formats);
    fprintf(script, "%s_AT = '", name);
    FOR_EACH (at, axis->ticks)
        fprintf(script, " %.9e", at);
    fprintf(script, "'\n%s_FROM = %.9e; %s_TO = %.9e; %s_LOG = %d\n", name, axis->from, name,
            axis->to, name, axis->is_log);
}

static int compare_x(const void *a, const void *b) {
    const double left = ((const chart_point *)a)->x;
    const double right = ((const chart_point *)b)->x;
    return (left > right) - (left < right);
}

/* Both are sorted by x. */
static bool coincide(const arrangement *page, const chart_line *a, const chart_line *b) {
    size_t near = 0;
    size_t at = 0;
    FOR_EACH (point, *a) {
        while (at + 1 < b->count && b->items[at].x < point.x)
            at++;
        const double apart = axis_share(&page->y, point.y) - axis_share(&page->y, b->items[at].y);
        near += b->items[at].x == point.x && fabs(apart) * page->panel_height < NEAR_ON_PAGE;
    }
    return 3 * near >= 2 * min_size(a->count, b->count);
}

typedef struct {
    size_t under, over; /* how many lines that coincide with it are drawn before it, and after it */
} stacking;

static stacking stacking_of(const chart *chart, const arrangement *page, const chart_panel *panel,
                            size_t index) {
    stacking found = {0};
    const chart_line *own = panel->lines.items[index];
    for (size_t i = 0; i < panel->lines.count && !line_is_reference(chart, own); i++) {
        const chart_line *other = panel->lines.items[i];
        if (i != index && !line_is_reference(chart, other) &&
            coincide(page, i < index ? other : own, i < index ? own : other))
            ++*(i < index ? &found.under : &found.over);
    }
    return found;
}

typedef struct {
    bool has_band, has_noise, has_stack, is_cut;
} features;

static features print_points(FILE *script, const chart *chart, const arrangement *page) {
    features found = {0};
    fputs("# Each line's points: x, y, low, high, and 1 if it is noisy.\n$DATA << END\n", script);
    FOR_EACH (place, page->panels) {
        FOR_EACH (line, place.panel.lines) {
            qsort(line->items, line->count, sizeof(chart_point), compare_x);
            FOR_EACH_REF (p, *line) {
                fprintf(script, "%.15g %.6g %.6g %.6g %d\n", p->x, p->y, p->low, p->high, p->noisy);
                found.has_band |= p->low < p->high && chart->form == CHART_SERIES;
                found.has_noise |= p->noisy;
                found.is_cut |= chart->y_limit > 0 && p->y > page->y.to;
            }
            fputs("\n\n", script);
        }
    }
    fputs("END\n", script);
    return found;
}

/* A series has the same place among the bars of every panel, unless some panel was cut up. */
static size_t bar_slot(const chart *chart, const chart_panel *panel, size_t index, size_t *slots) {
    const size_t series = WHERE(look, chart->legend, look.style != STYLE_REFERENCE).count;
    const bool is_shared = series <= PANEL_MAX_SERIES;
    size_t slot = 0;
    for (size_t i = 0; i < (is_shared ? panel->lines.items[index]->series : index); i++)
        slot += chart->legend.items[is_shared ? i : panel->lines.items[i]->series].style !=
                STYLE_REFERENCE;
    *slots = is_shared ? series : PANEL_MAX_SERIES;
    return slot;
}

/* It says whether any lines coincide. */
static bool print_lines(FILE *script, const chart *chart, const arrangement *page) {
    const bool has_bars = chart_has_bars(chart);
    bool has_stack = false;
    fputs("# Each line's entry in the legend, its count of points, and its place from 0 among so "
          "many bars\n"
          "# or coinciding lines.\n$LINES << END\n",
          script);
    FOR_EACH_REF (place, page->panels) {
        for (size_t i = 0; i < place->panel.lines.count; i++) {
            const stacking stack = chart->form == CHART_SERIES && !has_bars
                                       ? stacking_of(chart, page, &place->panel, i)
                                       : (stacking){0};
            size_t slots = stack.under + stack.over + 1;
            const size_t slot = has_bars ? bar_slot(chart, &place->panel, i, &slots) : stack.under;
            const chart_line *line = place->panel.lines.items[i];
            fprintf(script, "%zu %zu %zu %zu\n", line->series + 1, line->count, slot, slots);
            has_stack |= stack.under > 0;
        }
    }
    fputs("END\n", script);
    return has_stack;
}

static void print_panels(FILE *script, const arrangement *page) {
    size_t lines = 0;
    fputs("# Each panel's row, column, first and last line, and 1 if it labels x and if it labels "
          "y.\n$PANELS << END\n",
          script);
    FOR_EACH (own, page->panels) {
        const bool is_lowest =
            !WHERE(other, page->panels, other.column == own.column && other.row > own.row).count;
        const bool is_first =
            !WHERE(other, page->panels, other.row == own.row && other.column < own.column).count;
        fprintf(script, "%zu %zu %zu %zu %d %d\n", own.row, own.column, lines + 1,
                lines + own.panel.lines.count, is_lowest, is_first);
        lines += own.panel.lines.count;
    }
    text_list texts = {0};
    fputs("END\n# Each heading's row, column and line, and 1 if it is the whole "
          "row's.\n$HEADINGS_AT << END\n",
          script);
    FOR_EACH (heading, page->headings) {
        fprintf(script, "%zu %zu %zu %d\n", heading.row, heading.column, heading.line,
                heading.spans_row);
        APPEND(texts, heading.text);
    }
    fputs("END\n", script);
    print_block(script, "HEADINGS", texts);
    texts = (text_list){0};
    FOR_EACH (own, page->panels)
        APPEND(texts, joined(own.panel.name.row, ", ", own.panel.name.column));
    print_block(script, "PANEL_NAMES", texts);
}

static void print_legend(FILE *script, const chart *chart) {
    text_list labels = {0};
    fputs("# Each series' style, which is a colour and a marker, and its dash.\n$LOOKS << END\n",
          script);
    FOR_EACH (look, chart->legend) {
        fprintf(script, "%d %u\n", look.style, look.dash);
        APPEND(labels, look.label);
    }
    fputs("END\n", script);
    print_block(script, "LEGEND", labels);
}

static const char *whole_caption(const chart *chart, features found) {
    const char *text = chart->caption;
    if (found.is_cut)
        text = joined(text, " ", "Some curves leave the top of the figure.");
    if (found.has_band)
        text = joined(text, " ",
                      chart_has_bars(chart) ? "Whiskers are 95% intervals."
                                            : "Bands are 95% intervals.");
    if (found.has_noise)
        text = joined(text, " ", "Rings mark noisy cases.");
    if (found.has_stack)
        text = joined(text, " ", "Coinciding markers are set side by side.");
    if (chart->overflowed)
        text = interned(
            "%s Only the first %d panels and %d series are shown; narrow the results with --only.",
            text, CHART_MAX_PANELS, CHART_MAX_SERIES);
    return text;
}

static const char *form_script(const chart *chart) {
    if (chart->form == CHART_SERIES)
        return chart_has_bars(chart) ? "plots/bars.gp" : "plots/lines.gp";
    return chart->form == CHART_HEAT_MAP ? "plots/heat_map.gp" : "plots/choice_map.gp";
}

void script_print(FILE *script, const chart *chart, figure_width width) {
    const arrangement page = panels_arrange(chart, width);
    features found = print_points(script, chart, &page);
    found.has_stack = print_lines(script, chart, &page);
    print_panels(script, &page);
    print_legend(script, chart);
    print_block(script, "HEAD", wrap_text(chart->title, page.width - 8, page.font + 1));
    print_block(script, "FOOT", wrap_text(whole_caption(chart, found), page.width - 8, page.font));
    print_block(script, "XLABEL", KEYS(page.x.title));
    print_block(script, "YLABEL",
                wrap_text(page.y.title, (page.panel_height + 3 * page.font) * (double)page.rows,
                          page.font));
    print_axis(script, "X", &page.x);
    print_axis(script, "Y", &page.y);
    fprintf(script, "WIDTH = %u; FONT = %u; PANEL_HEIGHT = %.1f # in points\n", page.width,
            page.font, page.panel_height);
    fprintf(script, "ROWS = %zu; COLUMNS = %zu; FIRST_HEADING_LINES = %zu; HEADING_LINES = %zu\n",
            page.rows, page.columns, page.first_heading_lines, page.heading_lines);
    fprintf(script, "IS_RATIO = %d; HAS_BARS = %d; SHADED_FROM = %.15g; SHADED_TO = %.15g\n\n",
            chart->y_quantity == Y_RATIO, chart_has_bars(chart), chart->shaded_from,
            chart->shaded_to);
    FOR_EACH (part, KEYS("plots/style.gp", form_script(chart), "plots/panels.gp"))
        fprintf(script, "%s\n", embedded_text(part));
}
