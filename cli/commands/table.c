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
                "  pbench table laptop.json server.json --baseline machine=laptop\n"
                "\nWith --x, each contender gets a column, and with --series each value of that "
                "key does.\n",
    .options = (const command_option[]){{"format", "NAME", "text, markdown, latex or csv",
                                         .fallback = "text"},
                                        QUESTION_OPTIONS,
                                        TITLE_OPTION,
                                        OUTPUT_OPTION,
                                        {0}},
    .files = ANY_FILES,
    .run = tabulate,
};
