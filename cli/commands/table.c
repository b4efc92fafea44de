#include "cli/commands/question.h"

#include "cli/report/export.h"
#include "cli/report/table.h"
#include "datasets/support/text.h"

#include <stdlib.h>

typedef struct {
    result_view view;
    size_t format;
} request;

static void print_tables(FILE *stream, const void *context) {
    const request *asked = context;
    tables_print(&asked->view, (table_format)asked->format, stream);
}

static bool tabulate(const arguments *arguments, pb_error *error) {
    request asked = {.format = TABLE_TEXT};
    result_set results = {0};
    output output = {0};
    bool ok = argument_choice(arguments, "format", table_format_names, &asked.format, error) &&
              open_output_named(&output, arguments, "output", "-", error) &&
              read_question(&results, &asked.view, arguments, error);
    if (ok) {
        char *text = asked.format == TABLE_CSV ? export_text(&asked.view, EXPORT_CSV)
                                               : text_printed(print_tables, &asked);
        ok = output_write(&output, text, error);
        free(text);
    }
    results_free(&results);
    output_close(&output);
    return ok;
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
            {"format", "NAME", .help = "text, markdown, latex or csv (text)"},
            QUESTION_OPTIONS,
            {"output", "FILE", .help = "where to write (standard output)", .letter = 'o'},
            {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = tabulate,
};
