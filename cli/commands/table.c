#include "cli/commands/question.h"

#include "cli/report/table.h"

static bool tabulate(const arguments *arguments, error_info *error) {
    return write_answer(arguments, table_format_names, tables_print, error);
}

const command table_command = {
    .name = "table",
    .summary = "print stored results, and who wins, as text, Markdown, LaTeX or CSV",
    .usage = "FILE… [--format NAME] [OPTION]…",
    .examples = "  pbench table run.json --only size=1M..16M --baseline vqsort\n"
                "  pbench table run.json --x size --only backend=omp --format latex -o table.tex\n"
                "\nWith --x, each contender gets a column.\n",
    .options = (const command_option[]){{"format", "NAME", "text, markdown, latex or csv",
                                         .fallback = "text"},
                                        QUESTION_OPTIONS,
                                        OUTPUT_OPTION,
                                        {0}},
    .files = ANY_FILES,
    .run = tabulate,
};
