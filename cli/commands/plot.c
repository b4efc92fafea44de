#include "cli/commands/question.h"

#include "cli/report/figure_set.h"
#include "cli/report/index_page.h"

static bool check_something_drawn(const canvas *canvas, error_info *error) {
    const result_view *view = canvas->view;
    if (canvas->drawings.count)
        return true;
    if (view->baseline && results_having(view->timed, view->x ? view->x : "algo").count)
        fprintf(stderr, "pbench: nothing to draw: no other case has a speed-up over %s\n",
                view->baseline);
    else if (view->x || view->series)
        return FAIL(
            error, ERROR_INPUT, "--%s: nothing to draw: no %s has a time and a value for %s",
            view->x ? "x" : "series", IS_ONE_OF(view->x, "threads") ? "case on omp" : "case",
            joined(view->x ? view->x : "", " and ", view->series ? view->series : ""));
    else
        fprintf(stderr, "pbench: nothing to draw: no case in these results %s\n",
                view->timed.count ? "belongs in these figures" : "has a time");
    return true;
}

static bool draw(canvas *canvas, const arguments *arguments, error_info *error) {
    const result_view *view = canvas->view;
    if (!view->x && !view->series && !index_may_be_written(canvas, error))
        return false;
    const bool studies = argument_given(arguments, "studies");
    const bool judges = studies || (is_from_preset(view->set) && !view_chooses_figure(view));
    const finding_list findings = judges ? draw_studies(canvas, studies) : (finding_list){0};

    if (!studies || argument_given(arguments, "all"))
        draw_figures(canvas);
    if (!canvas_succeeded(canvas, error)) {
        fprintf(stderr, "pbench: the scripts are in %s\n", canvas->directory);
        return false;
    }
    return check_something_drawn(canvas, error) &&
           (view->x || view->series || index_write(canvas, findings, error));
}

static bool plot(const arguments *arguments, error_info *error) {
    result_view view;
    canvas canvas = {.view = &view};
    return check_studies_option(arguments, error) && read_question(&view, arguments, error) &&
           open_canvas(&canvas, arguments, error) && draw(&canvas, arguments, error);
}

const command plot_command = {
    .name = "plot",
    .summary = "draw one figure, or all that the results support, each with its gnuplot script",
    .usage = "FILE… [-o DIR] [OPTION]…",
    .examples =
        "  pbench plot run.json -o figures\n"
        "  pbench plot run.json --only size=1M --x dist --baseline vqsort --width single\n"
        "  pbench plot laptop.json server.json --series machine --width double --format pdf\n"
        "  pbench plot copy.json crs.json --format text\n"
        "\nWithout --x or --series, it also writes index.html, which shows them all.\n",
    .options =
        (const command_option[]){
            {"output", "DIR", "where images and scripts go", .fallback = "plots/out",
             .letter = 'o'},
            QUESTION_OPTIONS,
            TITLE_OPTION,
            {"studies",
             .help = "draw only the studies' own figures, beside their claims in index.html"},
            {"all", .help = "with --studies, draw every other figure too"},
            IMAGE_OPTIONS,
            {0}},
    .files = ANY_FILES,
    .run = plot,
};
