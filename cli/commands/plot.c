#include "cli/commands/question.h"

#include "cli/families/studies.h"
#include "cli/report/gallery.h"

static bool draw(canvas *canvas, error_info *error) {
    const result_view *view = canvas->view;
    if (!draw_figures(canvas, studies, error)) {
        fprintf(stderr, "pbench: the scripts are in %s\n", canvas->directory);
        return false;
    }
    if (view->x)
        return canvas->drawings.count > 0 ||
               FAIL(error, ERROR_INPUT, "--x: nothing to draw: no %s has a time and a value for %s",
                    IS_ONE_OF(view->x, "threads") ? "case on omp" : "case", view->x);
    if (!canvas->drawings.count)
        fputs("pbench: nothing to draw: no case in these results has a time\n", stderr);
    return gallery_write_index(canvas, studies, error);
}

static bool plot(const arguments *arguments, error_info *error) {
    result_view view;
    canvas canvas = {.view = &view};
    return read_question(&view, arguments, error) && open_canvas(&canvas, arguments, error) &&
           draw(&canvas, error);
}

const command plot_command = {
    .name = "plot",
    .summary = "draw one figure, or all that the results support, each with its gnuplot script",
    .usage = "FILE… [-o DIR] [OPTION]…",
    .examples = "  pbench plot run.json -o figures\n"
                "  pbench plot run.json --only size=1M --x dist --baseline vqsort --width single\n"
                "  pbench plot copy.json crs.json --format text\n"
                "\nWithout --x, it also writes index.html, which shows them all.\n",
    .options = (const command_option[]){{"output", "DIR", "where images and scripts go",
                                         .fallback = "plots/out", .letter = 'o'},
                                        QUESTION_OPTIONS,
                                        IMAGE_OPTIONS,
                                        {0}},
    .files = ANY_FILES,
    .run = plot,
};
