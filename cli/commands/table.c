#include "cli/commands/question.h"

#include "cli/report/export.h"
#include "cli/report/table.h"

static bool tabulate(const arguments *arguments, pb_error *error) {
    size_t format = 0;
    result_view view;
    output output;
    if (!argument_choice(arguments, "format", table_format_names, &format, error) ||
        !open_output(&output, arguments, "output", error) ||
        !read_question(&view, arguments, error))
        return false;
    draft *draft = draft_new();
    if (format == TABLE_CSV)
        export_print(&view, EXPORT_CSV, draft->stream);
    else
        tables_print(&view, (table_format)format, draft->stream);
    return output_write(&output, draft, error);
}

const command table_command = {
    .name = "table",
    .summary = "print stored results, and who wins, as text, Markdown, LaTeX or CSV",
    .usage = "FILE… [--format NAME] [OPTION]…",
    .examples = "  pbench table run.json --only size=1M..16M --baseline vqsort\n"
                "  pbench table run.json --x size --only backend=omp --format latex -o table.tex\n"
                "\nWith --x, each contender gets a column.\n",
    .options =
        (const command_option[]){
            {"format", "NAME", "text, markdown, latex or csv", .fallback = "text"},
            QUESTION_OPTIONS,
            {"output", "FILE", "where to write, or - for standard output", "-", .letter = 'o'},
            {0}},
    .files = ANY_FILES,
    .run = tabulate,
};
