#include "cli/report/canvas.h"

#include "datasets/file.h"
#include "datasets/support/memory.h"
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

typedef struct {
    chart *chart;
    const char *format;
    const char *script, *image; /* the files' names */
} sheet;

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

static void print_script(FILE *script, const void *context) {
    const sheet *sheet = context;
    fprintf(script, "# Edit this, and redraw with: gnuplot %s\nFORMAT = '%s'\nIMAGE = '%s'\n",
            sheet->script, sheet->format, sheet->image);
    chart_print(sheet->chart, script);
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
    if (!canvas->collects && canvas->format != IMAGE_TEXT) {
        puts(path);
        return true;
    }
    drawn.svg = text_file_read(path, MAX_IMAGE_BYTES, error);
    if (!drawn.svg)
        return false;
    if (canvas->collects) {
        canvas->drawings = array_grow(canvas->drawings, canvas->drawing_count, sizeof drawn);
        canvas->drawings[canvas->drawing_count++] = drawn;
    } else {
        puts(drawn.svg + strspn(drawn.svg, "\f"));
        free(drawn.svg);
    }
    return true;
}

static void draw(canvas *canvas, chart *chart) {
    const char *format = image_format_names[canvas->format];
    const char *stem = file_stem(canvas, chart->name);
    const sheet sheet = {chart, format, joined(stem, ".", "gp"),
                         joined(stem, ".", canvas->format == IMAGE_TEXT ? "txt" : format)};
    const char *image = joined(canvas->directory, "/", sheet.image);
    pb_error error;
    const bool ok = file_print(canvas->directory, sheet.script, print_script, &sheet, &error) &&
                    run_gnuplot(canvas->directory, sheet.script, &error) &&
                    deliver(canvas, (drawing){stem, chart->title, NULL}, image, &error);
    if (canvas->collects) {
        remove(joined(canvas->directory, "/", sheet.script));
        remove(image);
    }
    if (!ok && !canvas->failed)
        canvas->error = error;
    canvas->failed |= !ok;
}

void canvas_draw(canvas *canvas, chart *chart) {
    if (chart->count)
        draw(canvas, chart);
    chart_free(chart);
}

void canvas_free(canvas *canvas) {
    for (size_t i = 0; i < canvas->drawing_count; i++)
        free(canvas->drawings[i].svg);
    free(canvas->drawings);
    lookup_free(&canvas->names, NULL);
}
