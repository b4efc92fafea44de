#include "cli/report/chart.h"

#include "datasets/support/embedded.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct chart_series {
    series_look look;
    chart_point *points;
    size_t count;
} series;

static series *find_series(chart *chart, series_look look) {
    for (size_t i = 0; i < chart->count; i++) {
        if (strcmp(chart->series[i].look.label, look.label) == 0)
            return &chart->series[i];
    }
    if (chart->count == CHART_MAX_SERIES)
        return NULL;
    for (size_t i = 0; i < chart->count;) {
        const series_look *other = &chart->series[i].look;
        const bool taken = other->style == look.style && other->dash == look.dash;
        look.dash += taken;
        i = taken ? 0 : i + 1;
    }
    chart->series = array_grow(chart->series, chart->count, sizeof(series));
    chart->series[chart->count] = (series){.look = look};
    return &chart->series[chart->count++];
}

void chart_add(chart *chart, series_look look, chart_point point) {
    series *line = find_series(chart, look);
    chart->overflowed |= !line;
    if (line) {
        line->points = array_grow(line->points, line->count, sizeof point);
        line->points[line->count++] = point;
    }
}

static int compare_x(const void *a, const void *b) {
    const double left = ((const chart_point *)a)->x;
    const double right = ((const chart_point *)b)->x;
    return (left > right) - (left < right);
}

/* Inside a data block, nothing is quoted, expanded or run. The colon keeps any text from ending the
 * block or reading as a comment. */
static void print_text(FILE *script, const char *text) {
    char *line = text_flatten(text_valid_utf8(text));
    fprintf(script, ":%s\n", line);
    free(line);
}

static void print_ticks(FILE *script, const char *block, text_list ticks) {
    if (ticks.count)
        fprintf(script, "END\n\n$%s << END\n", block);
    for (size_t i = 0; i < ticks.count; i++)
        print_text(script, ticks.items[i]);
}

static void print_points(FILE *script, const chart *chart) {
    const series *end = chart->series + chart->count;
    fputs("END\n\n# Each series' points: x, y, low, high.\n$DATA << END\n", script);
    for (const series *line = chart->series; line < end; line++) {
        qsort(line->points, line->count, sizeof(chart_point), compare_x);
        for (const chart_point *p = line->points; p < line->points + line->count; p++)
            fprintf(script, "%.15g %.6g %.6g %.6g\n", p->x, p->y, p->low, p->high);
        fputs("\n\n", script);
    }
    fputs("END\n\n# The noisy points: x, y, series.\n$NOISY << END\n", script);
    for (const series *line = chart->series; line < end; line++) {
        for (const chart_point *p = line->points; p < line->points + line->count; p++) {
            if (p->noisy)
                fprintf(script, "%.15g %.6g %td\n", p->x, p->y, line - chart->series + 1);
        }
    }
    fputs("END\n\n", script);
}

void chart_print(chart *chart, FILE *script) {
    fprintf(script,
            "X_IS_BYTES = %d\n\n"
            "# The title, the subtitle, the x and y labels, then each series' label.\n"
            "$TEXT << END\n",
            chart->x_is_bytes);
    print_text(script, chart->title);
    print_text(script, chart->overflowed ? interned("%s; only the first %d series", chart->subtitle,
                                                    CHART_MAX_SERIES)
                                         : chart->subtitle);
    print_text(script, chart->x_label);
    print_text(script, chart->y_label);
    for (size_t i = 0; i < chart->count; i++)
        print_text(script, chart->series[i].look.label);
    print_ticks(script, "XTICKS", chart->x_ticks);
    print_ticks(script, "YTICKS", chart->y_ticks);
    fputs("END\n\n# Each series' style and dash.\n$LOOKS << END\n", script);
    for (size_t i = 0; i < chart->count; i++)
        fprintf(script, "%u %u\n", chart->series[i].look.style, chart->series[i].look.dash);
    print_points(script, chart);
    fprintf(script, "%s\n%s", embedded_text("plots/style.gp"), embedded_text(chart->script));
}

void chart_free(chart *chart) {
    for (size_t i = 0; i < chart->count; i++)
        free(chart->series[i].points);
    free(chart->series);
    free(chart->x_ticks.items);
    free(chart->y_ticks.items);
}
