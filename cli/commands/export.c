#include "cli/commands/question.h"

#include "cli/report/export.h"

static bool export(const arguments *arguments, error_info *error) {
    return write_answer(arguments, export_format_names, export_print, error);
}

const command export_command = {
    .name = "export",
    .summary = "convert results for a spreadsheet or a benchmark tracker",
    .usage = "FILE… --format NAME [-o FILE]",
    .examples = "  pbench export run.json --format csv -o run.csv\n"
                "  pbench export run.json --format github >benchmark.json\n",
    .options = (const command_option[]){{"format", "NAME", "csv, gbench, bencher or github",
                                         .fallback = "csv"},
                                        ONLY_OPTION,
                                        OUTPUT_OPTION,
                                        {0}},
    .files = ANY_FILES,
    .run = export,
};
