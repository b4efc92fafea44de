#include "cli/commands/command.h"

#include "cli/report/figure.h"
#include "datasets/file.h"

static bool draw_all(canvas *canvas, pb_error *error) {
    const bool ok = draw_families(canvas, families, error);
    if (canvas->figure_count == 0)
        fputs("pbench: nothing to draw: no case in these results has a time\n", stderr);
    if (!ok)
        fprintf(stderr, "pbench: the scripts are in %s\n", canvas->directory);
    return ok;
}

static bool plot(const arguments *arguments, pb_error *error) {
    const char *directory = argument(arguments, "output");
    size_t format = IMAGE_SVG;
    result_set results = {0};
    bool ok = argument_choice(arguments, "format", image_format_names, &format, error);
    ok = ok && read_result_files(&results, arguments, error);
    canvas canvas = {.results = &results,
                     .directory = directory ? directory : "plots/out",
                     .format = (image_format)format};
    ok = ok && directory_create(canvas.directory, error) && draw_all(&canvas, error);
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
