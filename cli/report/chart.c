#include "cli/report/chart.h"

#include "cli/report/gnuplot.h"
#include "datasets/file.h"
#include "datasets/support/embedded.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"
#include "datasets/text_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME_BYTES = 150 };

const char *const image_format_names[] = {"svg", "png", "pdf", "text", NULL};

chart_series *chart_find_series(chart *chart, const char *label, uint32_t style, uint32_t dash) {
    for (size_t i = 0; i < chart->count; i++) {
        if (strcmp(chart->series[i].label, label) == 0)
            return &chart->series[i];
    }
    for (size_t i = 0; i < chart->count;) {
        const bool taken = chart->series[i].style == style && chart->series[i].dash == dash;
        dash += taken;
        i = taken ? 0 : i + 1;
    }
    chart->series = array_grow(chart->series, chart->count, sizeof(chart_series));
    chart->series[chart->count] = (chart_series){must(strdup(label)), style, dash, NULL, 0};
    return &chart->series[chart->count++];
}

void series_add(chart_series *series, chart_point point) {
    series->points = array_grow(series->points, series->count, sizeof point);
    series->points[series->count++] = point;
}

static int compare_x(const void *a, const void *b) {
    const double left = ((const chart_point *)a)->x;
    const double right = ((const chart_point *)b)->x;
    return (left > right) - (left < right);
}

/* Inside a data block, nothing is quoted, expanded or run. The colon keeps any text from ending the
 * block or reading as a comment. */
static void add_text_line(char **script, const char *text) {
    char *line = text_flatten(text_valid_utf8(text ? text : ""));
    text_append(script, ":%s\n", line);
    free(line);
}

void chart_add_tick(char **ticks, const char *name) {
    add_text_line(ticks, name);
}

static void add_data(char **script, const chart *chart) {
    text_append(script, "# The title, the subtitle, the x and y labels, then each series' label.\n"
                        "$TEXT << END\n");
    const char *const heads[] = {chart->title, chart->subtitle, chart->x_label, chart->y_label};
    for (size_t i = 0; i < COUNT_OF(heads); i++)
        add_text_line(script, heads[i]);
    for (size_t i = 0; i < chart->count; i++)
        add_text_line(script, chart->series[i].label);
    if (chart->x_ticks)
        text_append(script, "END\n\n$XTICKS << END\n%s", chart->x_ticks);
    if (chart->y_ticks)
        text_append(script, "END\n\n$YTICKS << END\n%s", chart->y_ticks);
    text_append(script, "END\n\n# Each series' style and dash.\n$LOOKS << END\n");
    for (size_t i = 0; i < chart->count; i++)
        text_append(script, "%u %u\n", chart->series[i].style, chart->series[i].dash);
    text_append(script, "END\n\n# Each series' points: x, y, low, high.\n$DATA << END\n");
    for (const chart_series *line = chart->series; line < chart->series + chart->count; line++) {
        qsort(line->points, line->count, sizeof(chart_point), compare_x);
        for (const chart_point *p = line->points; p < line->points + line->count; p++)
            text_append(script, "%.15g %.6g %.6g %.6g\n", p->x, p->y, p->low, p->high);
        text_append(script, "\n\n");
    }
    text_append(script, "END\n\n");
}

/* Safe in a script and on a command line, and not used before on this canvas. */
static char *file_stem(canvas *canvas, const char *name) {
    char *plain = text_new("%.*s", MAX_NAME_BYTES, name);
    for (char *letter = plain; *letter; letter++)
        *letter = isalnum((uint8_t)*letter) || strchr("+-.", *letter) ? *letter : '_';
    char *stem = text_new("%s", plain);
    for (size_t n = 2; *lookup_slot(&canvas->names, stem); n++) {
        free(stem);
        stem = text_new("%s-%zu", plain, n);
    }
    *lookup_slot(&canvas->names, stem) = canvas;
    free(plain);
    return stem;
}

static bool show(const canvas *canvas, const char *image, pb_error *error) {
    char *path = text_new("%s/%s", canvas->directory, image);
    char *drawing = canvas->format == IMAGE_TEXT ? text_file_read(path, 16 * MIB, error) : NULL;
    const bool ok = drawing || canvas->format != IMAGE_TEXT;
    if (ok)
        puts(drawing ? drawing + strspn(drawing, "\f") : path);
    free(drawing);
    free(path);
    return ok;
}

static bool collect(const canvas *canvas, const chart *chart, const char *stem, pb_error *error) {
    char *path = text_new("%s/%s.svg", canvas->directory, stem);
    char *svg = text_file_read(path, 256 * MIB, error);
    const bool ok = svg != NULL;
    if (ok) {
        cJSON *figure = json_add_object(canvas->collected);
        json_set_text(figure, "name", stem);
        json_set_text(figure, "title", chart->title);
        json_set_text(figure, "svg", svg);
    }
    free(svg);
    free(path);
    return ok;
}

static void remove_file(const canvas *canvas, const char *name) {
    char *path = text_new("%s/%s", canvas->directory, name);
    remove(path);
    free(path);
}

static void draw(canvas *canvas, const chart *chart) {
    const char *format = image_format_names[canvas->format];
    char *stem = file_stem(canvas, chart->name);
    char *script_name = text_new("%s.gp", stem);
    char *image = text_new("%s.%s", stem, canvas->format == IMAGE_TEXT ? "txt" : format);
    char *script = text_new("# Edit this, and redraw with: gnuplot %s\n"
                            "FORMAT = '%s'\nIMAGE = '%s'\nX_IS_BYTES = %d\n\n",
                            script_name, format, image, chart->x_is_bytes);
    add_data(&script, chart);
    text_append(&script, "%s\n%s", embedded_text("plots/style.gp"), embedded_text(chart->script));

    pb_error error;
    const bool ok =
        file_write(canvas->directory, script_name, script, strlen(script), &error) &&
        gnuplot_run(canvas->directory, script_name, &error) &&
        (canvas->collected ? collect(canvas, chart, stem, &error) : show(canvas, image, &error));
    if (canvas->collected) {
        remove_file(canvas, script_name);
        remove_file(canvas, image);
    }
    if (!ok && !canvas->failed)
        canvas->error = error;
    canvas->failed |= !ok;
    canvas->figure_count++;
    free(script);
    free(image);
    free(script_name);
    free(stem);
}

void canvas_draw(canvas *canvas, chart *chart) {
    if (chart->count)
        draw(canvas, chart);
    for (size_t i = 0; i < chart->count; i++) {
        free(chart->series[i].label);
        free(chart->series[i].points);
    }
    free(chart->series);
    free(chart->name);
    free(chart->title);
    free(chart->subtitle);
    free(chart->x_label);
    free(chart->y_label);
    free(chart->x_ticks);
    free(chart->y_ticks);
}
