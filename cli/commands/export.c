#include "cli/commands/question.h"

#include "cli/report/export.h"

static bool export(const arguments *arguments, pb_error *error) {
    size_t format = 0;
    result_view view;
    output output;
    if (!argument_choice(arguments, "format", export_format_names, &format, error) ||
        !open_output(&output, arguments, "output", error) ||
        !read_question(&view, arguments, error))
        return false;
    draft *draft = draft_new();
    export_print(&view, (export_format)format, draft->stream);
    return output_write(&output, draft, error);
}

const command export_command = {
    .name = "export",
    .summary = "convert results for a spreadsheet or a benchmark tracker",
    .usage = "FILE… --format NAME [-o FILE]",
    .examples = "  pbench export run.json --format csv -o run.csv\n"
                "  pbench export run.json --format github >benchmark.json\n",
    .options =
        (const command_option[]){
            {"format", "NAME", "csv, gbench, bencher or github", .fallback = "csv"},
            ONLY_OPTION,
            {"output", "FILE", "where to write, or - for standard output", "-", .letter = 'o'},
            {0}},
    .files = ANY_FILES,
    .run = export,
};
