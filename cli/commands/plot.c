#include "cli/commands/question.h"

#include "cli/families/studies.h"
#include "cli/report/gallery.h"

static bool draw(canvas *canvas, pb_error *error) {
    const result_view *view = canvas->view;
    if (!draw_figures(canvas, studies, error)) {
        fprintf(stderr, "pbench: the scripts are in %s\n", canvas->directory);
        return false;
    }
    if (view->x)
        return canvas->count > 0 ||
               FAIL(error, ERROR_INPUT, "--x: nothing to draw: no %s has a time and a value for %s",
                    keys_have(KEYS("threads"), view->x) ? "case on omp" : "case", view->x);
    if (!canvas->count)
        fputs("pbench: nothing to draw: no case in these results has a time\n", stderr);
    return gallery_write_index(canvas, studies, error);
}

static bool plot(const arguments *arguments, pb_error *error) {
    const char *directory = argument(arguments, "output");
    result_set results = {0};
    result_view view;
    canvas canvas = {.view = &view};
    const bool ok = read_question(&results, &view, arguments, error) &&
                    open_canvas(&canvas, directory ? directory : "plots/out", arguments, error) &&
                    draw(&canvas, error);
    results_free(&results);
    return ok;
}

const command plot_command = {
    .name = "plot",
    .summary = "draw one figure, or all that the results support, each with its gnuplot script",
    .usage = "FILE… [-o DIR] [OPTION]…",
    .examples = "  pbench plot run.json -o figures\n"
                "  pbench plot run.json --only size=1M --x dist --baseline vqsort --width single\n"
                "  pbench plot copy.json crs.json --format text\n"
                "\nWithout --x, it also writes index.html, which shows them all.\n",
    .options =
        (const command_option[]){
            {"output", "DIR", .help = "where images and scripts go (plots/out)", .letter = 'o'},
            QUESTION_OPTIONS,
            IMAGE_OPTIONS,
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = plot,
};
