#include "cli/commands/question.h"

#include "cli/report/export.h"

#include <stdlib.h>

static bool export(const arguments *arguments, pb_error *error) {
    size_t format = EXPORT_CSV;
    result_set results = {0};
    result_view view;
    output output = {0};
    bool ok = argument_choice(arguments, "format", export_format_names, &format, error) &&
              open_output_named(&output, arguments, "output", "-", error) &&
              read_question(&results, &view, arguments, error);
    if (ok) {
        char *text = export_text(&view, (export_format)format);
        ok = output_write(&output, text, error);
        free(text);
    }
    results_free(&results);
    output_close(&output);
    return ok;
}

const command export_command = {
    .name = "export",
    .summary = "convert results for a spreadsheet or a benchmark tracker",
    .usage = "FILE… --format NAME [-o FILE]",
    .examples = "  pbench export run.json --format csv -o run.csv\n"
                "  pbench export run.json --format github >benchmark.json\n",
    .options =
        (const command_option[]){
            {"format", "NAME", .help = "csv, gbench, bencher or github (csv)"},
            ONLY_OPTION,
            {"output", "FILE", .help = "where to write (standard output)", .letter = 'o'},
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = export,
};
