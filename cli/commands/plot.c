#include "cli/commands/command.h"

#include "cli/families/studies.h"
#include "datasets/file.h"

static bool draw_all(const result_set *results, const char *directory, image_format format,
                     pb_error *error) {
    const result_view view = view_new(results, results->all);
    canvas canvas = {.view = &view, .directory = directory, .format = format};
    const bool ok = draw_studies(&canvas, studies, error);
    if (canvas.names.count == 0)
        fputs("pbench: nothing to draw: no case in these results has a time\n", stderr);
    if (!ok)
        fprintf(stderr, "pbench: the scripts are in %s\n", directory);
    return ok;
}

static bool plot(const arguments *arguments, pb_error *error) {
    const char *chosen = argument(arguments, "output");
    const char *directory = chosen ? chosen : "plots/out";
    size_t format = IMAGE_SVG;
    result_set results = {0};
    const bool ok = argument_choice(arguments, "format", image_format_names, &format, error) &&
                    read_result_files(&results, arguments, error) &&
                    directory_create(directory, error) &&
                    draw_all(&results, directory, (image_format)format, error);
    results_free(&results);
    return ok;
}

const command plot_command = {
    .name = "plot",
    .summary = "draw every figure that the results support, each with its gnuplot script",
    .usage = "FILE… [-o DIR] [--format NAME]",
    .examples = "  pbench plot results/run.json -o figures\n"
                "  pbench plot copy.json crs.json --format text\n",
    .options =
        (const command_option[]){
            {"output", "DIR", .help = "where images and scripts go (plots/out)", .letter = 'o'},
            {"format", "NAME", .help = "svg, png, pdf, or text for the terminal (svg)"},
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = plot,
};
