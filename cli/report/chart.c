#include "cli/report/chart.h"

#include "cli/report/grid.h"
#include "datasets/file.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"
#include "datasets/text_file.h"

#include <ctype.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_NAME_BYTES = 150 };
#define MAX_IMAGE_BYTES (256 * MIB)

const char *const image_format_names[] = {"svg", "png", "pdf", "text", NULL};

typedef struct chart_series {
    series_look look;
    chart_point *items;
    size_t count;
} series;

static series *find_series(chart *chart, series_look look) {
    for (size_t i = 0; i < chart->count; i++) {
        if (strcmp(chart->items[i].look.label, look.label) == 0)
            return &chart->items[i];
    }
    if (chart->count == CHART_MAX_SERIES)
        return NULL;
    for (size_t i = 0; i < chart->count;) {
        const series_look *other = &chart->items[i].look;
        const bool taken = other->style == look.style && other->dash == look.dash;
        look.dash += taken;
        i = taken ? 0 : i + 1;
    }
    APPEND(*chart, (series){.look = look});
    return &chart->items[chart->count - 1];
}

void chart_add(chart *chart, series_look look, chart_point point) {
    series *line = find_series(chart, look);
    chart->overflowed |= !line;
    if (line)
        APPEND(*line, point);
}

static int compare_x(const void *a, const void *b) {
    const double left = ((const chart_point *)a)->x;
    const double right = ((const chart_point *)b)->x;
    return (left > right) - (left < right);
}

/* Inside a data block, nothing is quoted, expanded or run. The colon keeps any text from ending the
 * block or reading as a comment. */
static void print_text(FILE *script, const char *text) {
    print_line(script, ":%s", text);
}

static void print_ticks(FILE *script, const char *block, text_list ticks) {
    if (ticks.count)
        fprintf(script, "END\n\n$%s << END\n", block);
    for (size_t i = 0; i < ticks.count; i++)
        print_text(script, ticks.items[i]);
}

static void print_points(FILE *script, const chart *chart) {
    const series *end = chart->items + chart->count;
    fputs("END\n\n# Each series' points: x, y, low, high.\n$DATA << END\n", script);
    for (const series *line = chart->items; line < end; line++) {
        qsort(line->items, line->count, sizeof(chart_point), compare_x);
        for (const chart_point *p = line->items; p < line->items + line->count; p++)
            fprintf(script, "%.15g %.6g %.6g %.6g\n", p->x, p->y, p->low, p->high);
        fputs("\n\n", script);
    }
    fputs("END\n\n# The noisy points: x, y, series.\n$NOISY << END\n", script);
    for (const series *line = chart->items; line < end; line++) {
        for (const chart_point *p = line->items; p < line->items + line->count; p++) {
            if (p->noisy)
                fprintf(script, "%.15g %.6g %td\n", p->x, p->y, line - chart->items + 1);
        }
    }
    fputs("END\n\n", script);
}

static void print_script(FILE *script, const void *context) {
    const chart *chart = context;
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
        print_text(script, chart->items[i].look.label);
    print_ticks(script, "XTICKS", chart->x_ticks);
    print_ticks(script, "YTICKS", chart->y_ticks);
    fputs("END\n\n# Each series' style and dash.\n$LOOKS << END\n", script);
    for (size_t i = 0; i < chart->count; i++)
        fprintf(script, "%u %u\n", chart->items[i].look.style, chart->items[i].look.dash);
    print_points(script, chart);
    fprintf(script, "%s\n%s", embedded_text("plots/style.gp"), embedded_text(chart->script));
}

/* Safe in a script and on a command line, and not used before on this canvas. */
static const char *file_stem(canvas *canvas, const char *name) {
    char plain[MAX_NAME_BYTES + 1] = "";
    for (size_t i = 0; i < MAX_NAME_BYTES && name[i]; i++)
        plain[i] = isalnum((uint8_t)name[i]) || strchr("+-.", name[i]) ? name[i] : '_';
    const char *stem = intern(plain);
    for (size_t n = 2; !lookup_is_new(&canvas->names, stem); n++)
        stem = interned("%s-%zu", plain, n);
    return stem;
}

static bool run_gnuplot(const char *directory, const char *script, pb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, directory);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    char *const arguments[] = {"gnuplot", "--default-settings", (char *)script, NULL};
    pid_t child = 0;
    const int code = posix_spawnp(&child, "gnuplot", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0)
        return FAIL(error, ERROR_MACHINE, "cannot run gnuplot: %s (on Debian, install gnuplot-nox)",
                    strerror(code));
    int status = 0;
    return (waitpid(child, &status, 0) == child && status == 0) ||
           FAIL(error, ERROR_MACHINE, "gnuplot failed on %s/%s", directory, script);
}

static bool deliver(canvas *canvas, drawing drawn, const char *path, pb_error *error) {
    const bool wants_text = canvas->collects || canvas->format == IMAGE_TEXT;
    char *image = wants_text ? text_file_read(path, MAX_IMAGE_BYTES, error) : NULL;
    drawn.image = intern(image);
    free(image);
    if (wants_text && !drawn.image)
        return false;
    if (canvas->collects)
        APPEND(*canvas, drawn);
    else
        puts(drawn.image ? drawn.image + strspn(drawn.image, "\f") : path);
    return true;
}

void canvas_draw(canvas *canvas, chart *chart) {
    if (!chart->count)
        return;
    const char *format = image_format_names[canvas->format];
    const char *stem = file_stem(canvas, chart->name);
    const char *script = joined(stem, ".", "gp");
    const char *image = joined(stem, ".", canvas->format == IMAGE_TEXT ? "txt" : format);
    const char *path = joined(canvas->directory, "/", image);
    char *body = text_printed(print_script, chart);
    char *text =
        text_new("# Edit this, and redraw with: gnuplot %s\nFORMAT = '%s'\nIMAGE = '%s'\n%s",
                 script, format, image, body);
    pb_error error;
    const bool ok = file_write(canvas->directory, script, text, strlen(text), &error) &&
                    run_gnuplot(canvas->directory, script, &error) &&
                    deliver(canvas, (drawing){stem, chart->title, NULL}, path, &error);
    if (canvas->collects) {
        remove(joined(canvas->directory, "/", script));
        remove(path);
    }
    if (!ok && !canvas->failed)
        canvas->error = error;
    canvas->failed |= !ok;
    free(text);
    free(body);
}
