#include "cli/report/chart.h"

#include "cli/report/grid.h"
#include "datasets/file.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"
#include "datasets/text_file.h"

#include <assert.h>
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

/* In points, by figure_width. Papers have columns of about 3.3 inches, and pages of 7. */
static const struct { uint32_t width, font; } papers[] = {{238, 8}, {504, 9}, {504, 10}};

typedef struct chart_series {
    series_look look;
    chart_point *items;
    size_t count;
} series;

void chart_add(chart *chart, series_look look, chart_point point) {
    size_t i = 0;
    while (i < chart->count && strcmp(chart->items[i].look.label, look.label) != 0)
        i++;
    if (i == chart->count && i < CHART_MAX_SERIES)
        APPEND(*chart, (series){.look = look});
    if (i < chart->count)
        APPEND(chart->items[i], point);
    chart->overflowed |= i == chart->count;
}

static int compare_x(const void *a, const void *b) {
    const double left = ((const chart_point *)a)->x;
    const double right = ((const chart_point *)b)->x;
    return (left > right) - (left < right);
}

/* ---- The script ---- */

/* Inside a data block, nothing is quoted, expanded or run. The colon keeps any text from ending the
 * block or reading as a comment. */
static void print_block(FILE *script, const char *name, text_list lines) {
    fprintf(script, "$%s << END\n", name);
    FOR_EACH (line, lines)
        print_line(script, ":%s", line);
    fputs("END\n", script);
}

/* gnuplot takes a tick's label as a format. */
static void print_ticks(FILE *script, const char *name, text_list labels) {
    text_list formats = {0};
    FOR_EACH (label, labels) {
        char *format = pool_new(2 * strlen(label) + 1, 1);
        APPEND(formats, format);
        for (; *label; label++)
            format = stpncpy(format, *label == '%' ? "%%" : label, 1 + (*label == '%'));
    }
    print_block(script, name, formats);
}

/* Breaks after a phrase if it can, and else at a space. */
static void add_wrapped(text_list *lines, const char *text, figure_width width) {
    const size_t room = (size_t)(papers[width].width / (0.58 * papers[width].font));
    while (*text) {
        size_t end = 0;
        for (size_t at = 1, phrase = 0; text[at] && (at <= room || !end); at++) {
            phrase = text[at] == ' ' && strchr(",;.", text[at - 1]) ? at : phrase;
            end = phrase ? phrase : text[at] == ' ' ? at : end;
        }
        end = end && text_letters(text) > room ? end : strlen(text);
        APPEND(*lines, interned("%.*s", (int)end, text));
        text += end + (text[end] != '\0');
    }
}

/* In one figure, a colour and a dash together stand for one series. */
static void print_looks(FILE *script, const chart *chart) {
    lookup taken = {0};
    fputs("# Each series' colour and dash.\n$LOOKS << END\n", script);
    FOR_EACH_REF (line, *chart) {
        series_look look = line->look;
        while (!lookup_is_new(&taken, interned("%u %u", look.style, look.dash)))
            *(look.style ? &look.style : &look.dash) += 1;
        fprintf(script, "%u %u\n", look.style, look.dash);
    }
    fputs("END\n", script);
}

static void print_script(FILE *script, const chart *chart, figure_width width) {
    static const char *const scales[] = {"whole", "binary", "bytes", "named"};
    bool has_band = false;
    bool has_noise = false;
    bool is_lone = chart->x_ticks.count == 1;
    text_list legend = {0};
    fputs("# Each series' points: x, y, low, high, and 1 if it is noisy.\n$DATA << END\n", script);
    FOR_EACH_REF (line, *chart) {
        APPEND(legend, line->look.label);
        qsort(line->items, line->count, sizeof(chart_point), compare_x);
        FOR_EACH_REF (p, *line) {
            fprintf(script, "%.15g %.6g %.6g %.6g %d\n", p->x, p->y, p->low, p->high, p->noisy);
            has_band |= p->low < p->high && !chart->y_ticks.count;
            has_noise |= p->noisy;
            is_lone &= p->x == chart->items->items->x;
        }
        fputs("\n\n", script);
    }
    fputs("END\n", script);
    const bool has_bars = !chart->script && (is_lone || chart->x_scale == X_NAMED);
    text_list head = {0};
    text_list foot = {0};
    add_wrapped(&head, chart->title, width);
    const char *note =
        has_band ? joined(has_bars ? "Whiskers" : "Bands", " ", "are 95% intervals.") : "";
    add_wrapped(
        &foot,
        joined(joined(note, " ", has_noise ? "Rings mark noisy cases." : ""), " ", chart->subtitle),
        width);
    print_block(script, "HEAD", head);
    print_block(script, "FOOT", foot);
    print_block(script, "AXES", KEYS(chart->x_label, chart->y_label));
    print_block(script, "LEGEND", legend);
    if (has_bars || chart->x_scale == X_NAMED)
        print_ticks(script, "XTICKS", chart->x_ticks);
    if (chart->y_ticks.count)
        print_ticks(script, "YTICKS", chart->y_ticks);
    print_looks(script, chart);
    fprintf(script, "WIDTH = %u; FONT = %u # in points\nX_SCALE = '%s'; Y_UNIT = '%s'\n\n%s\n%s",
            papers[width].width, papers[width].font, scales[chart->x_scale],
            chart->y_unit ? chart->y_unit : "", embedded_text("plots/style.gp"),
            embedded_text(chart->script ? chart->script
                          : has_bars    ? "plots/bars.gp"
                                        : "plots/lines.gp"));
}

/* ---- Files ---- */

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

static bool deliver(canvas *canvas, drawing drawn, const char *path, error_info *error) {
    const bool wants_text = canvas->collects || canvas->format == IMAGE_TEXT;
    char *text = wants_text ? text_file_read(path, MAX_IMAGE_BYTES, error) : NULL;
    if (wants_text && !text)
        return false;
    if (canvas->collects)
        drawn.image = intern(text);
    else if (!canvas->is_quiet)
        puts(text ? text + strspn(text, "\f") : path);
    APPEND(canvas->drawings, drawn);
    free(text);
    return true;
}

static void draw_part(canvas *canvas, const chart *chart, bool continues) {
    const char *format = image_format_names[canvas->format];
    const char *stem = file_stem(canvas, chart->name);
    const char *script = joined(stem, ".", "gp");
    const char *image = joined(stem, ".", canvas->format == IMAGE_TEXT ? "txt" : format);
    const char *path = joined(canvas->directory, "/", image);
    draft *draft = draft_new();
    fprintf(draft->stream,
            "# Edit this, and redraw with: gnuplot %s\nFORMAT = '%s'\nIMAGE = '%s'\n", script,
            format, image);
    print_script(draft->stream, chart, canvas->width);
    char *text = draft_close(draft);
    error_info error;
    const bool ok = file_write(canvas->directory, script, text, strlen(text), &error) &&
                    run_gnuplot(canvas->directory, script, &error) &&
                    deliver(canvas, (drawing){stem, chart->title, canvas->family, image, continues},
                            path, &error);
    if (canvas->collects) {
        remove(joined(canvas->directory, "/", script));
        remove(path);
    }
    if (!ok && !canvas->failed)
        canvas->error = error;
    canvas->failed |= !ok;
    free(text);
}

static int compare_dashes(const void *left, const void *right) {
    const series *a = *(series *const *)left;
    const series *b = *(series *const *)right;
    return a->look.dash != b->look.dash ? (a->look.dash > b->look.dash ? 1 : -1)
                                        : (a > b) - (a < b);
}

/* The end of the part that starts at `from`. A back end's series stay together if they fit, and
 * are otherwise cut evenly. */
static size_t part_end(series *const *order, size_t from, size_t count, size_t most) {
    assert(most > 0);
    size_t end = from;
    size_t next = from;
    while (next < count && next - from <= most) {
        end = next;
        while (next < count && order[next]->look.dash == order[end]->look.dash)
            next++;
    }
    if (next - from <= most)
        return next;
    const size_t parts = max_size(divide_up(next - from, most), 2);
    return end > from ? end : from + divide_up(next - from, parts);
}

static void add_ideal(chart *chart) {
    double most = 1;
    FOR_EACH_REF (line, *chart) {
        FOR_EACH (point, *line)
            most = point.x > most ? point.x : most;
    }
    chart_add(chart, (series_look){"ideal", STYLE_REFERENCE, 0}, exact_point(1, 1));
    chart_add(chart, (series_look){"ideal", STYLE_REFERENCE, 0}, exact_point(most, most));
}

void canvas_draw(canvas *canvas, const chart *whole) {
    series **order = pool_new(whole->count, sizeof(series *));
    for (size_t i = 0; i < whole->count; i++)
        order[i] = &whole->items[i];
    qsort(order, whole->count, sizeof(series *), compare_dashes);
    for (size_t from = 0, end = 0, number = 1; from < whole->count; from = end, number++) {
        end = whole->y_ticks.count
                  ? whole->count
                  : part_end(order, from, whole->count, FIGURE_MAX_SERIES - whole->shows_ideal);
        chart part = *whole;
        part.items = NULL;
        part.count = 0;
        for (size_t i = from; i < end; i++)
            APPEND(part, *order[i]);
        if (whole->shows_ideal)
            add_ideal(&part);
        if (end - from < whole->count)
            part.title = interned("%s (part %zu)", part.title, number);
        if (number > 1)
            part.name = interned("%s-part%zu", part.name, number);
        if (whole->overflowed)
            part.subtitle =
                interned("%s; only the first %d series", part.subtitle, CHART_MAX_SERIES);
        draw_part(canvas, &part, number > 1);
    }
}
