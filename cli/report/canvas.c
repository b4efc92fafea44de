#include "cli/report/canvas.h"

#include "cli/base/output.h"
#include "cli/report/script.h"
#include "datasets/file.h"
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

const char *const figure_width_names[] = {"single", "double", NULL};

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

static bool run_gnuplot(const char *directory, const char *script, error_info *error) {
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

static char *without_page_breaks(char *text) {
    for (char *at = text; (at = strchr(at, '\f'));)
        *at = '\n';
    return text + strspn(text, "\n");
}

static bool deliver(canvas *canvas, drawing drawn, const char *path, error_info *error) {
    const bool wants_text = canvas->collects || canvas->format == IMAGE_TEXT;
    char *text = wants_text ? text_file_read(path, MAX_IMAGE_BYTES, error) : NULL;
    if (wants_text && !text)
        return false;
    if (canvas->collects)
        drawn.image = intern(text);
    else if (!canvas->is_quiet)
        puts(text ? without_page_breaks(text) : path);
    APPEND(canvas->drawings, drawn);
    free(text);
    return true;
}

static void draw(canvas *canvas, const chart *chart, const char *title) {
    const char *format = image_format_names[canvas->format];
    const char *stem = file_stem(canvas, chart->name);
    const char *script = joined(stem, ".", "gp");
    const char *image = joined(stem, ".", canvas->format == IMAGE_TEXT ? "txt" : format);
    const char *path = joined(canvas->directory, "/", image);
    draft *draft = draft_new();
    fprintf(draft->stream,
            "# Edit this, and redraw with: gnuplot %s\nFORMAT = '%s'\nIMAGE = '%s'\n", script,
            format, image);
    script_print(draft->stream, chart, canvas->width);
    char *text = draft_close(draft);
    error_info error;
    const bool ok = file_write(canvas->directory, script, text, strlen(text), &error) &&
                    run_gnuplot(canvas->directory, script, &error) &&
                    deliver(canvas, (drawing){stem, title, image, canvas->topic}, path, &error);
    if (canvas->collects) {
        remove(joined(canvas->directory, "/", script));
        remove(path);
    }
    if (!ok && !canvas->failed)
        canvas->error = error;
    canvas->failed |= !ok;
    free(text);
}

void canvas_draw(canvas *canvas, const chart *whole) {
    const extent x = chart_x_extent(whole);
    chart titled = *whole;
    titled.title = canvas->view->title ? canvas->view->title : whole->title;
    if (x.least <= x.most && canvas->directory)
        draw(canvas, &titled, whole->title);
}

bool canvas_succeeded(const canvas *canvas, error_info *error) {
    if (canvas->failed)
        *error = canvas->error;
    return !canvas->failed;
}
