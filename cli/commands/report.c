#include "cli/commands/question.h"

#include "cli/report/answer.h"
#include "cli/report/figure_set.h"
#include "cli/report/page.h"
#include "cli/report/verdicts.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_answers(const result_view *view) {
    FOR_EACH_REF (results, view_parts(view, view->timed)) {
        const text_list sentences = answer_new(view, *results).sentences;
        if (sentences.count)
            print_line(stdout, "%s", view_heading(view, *results, NO_KEYS));
        FOR_EACH (sentence, sentences)
            print_line(stdout, "  %s", sentence);
    }
}

/* The figures are drawn in a folder of their own, which each leaves empty. */
static bool collect_figures(canvas *canvas, bool only_studies, finding_list *findings,
                            error_info *error) {
    const char *temporary = getenv("TMPDIR");
    char *folder = text_new("%s/pbench-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    if (!mkdtemp(folder)) { /* the claims are judged all the same */
        error_set(&canvas->error, ERROR_MACHINE, "cannot make %s: %s", folder, strerror(errno));
        canvas->failed = true;
    }
    canvas->directory = canvas->failed ? NULL : intern(folder);
    *findings = draw_studies(canvas, only_studies);
    if (!only_studies)
        draw_figures(canvas);
    if (canvas->directory)
        rmdir(folder);
    free(folder);
    return canvas_succeeded(canvas, error) || FAIL_WITHIN(error, "the page lacks figures");
}

static bool report(const arguments *arguments, error_info *error) {
    result_view view;
    output output;
    if (!check_studies_option(arguments, error) ||
        !open_output(&output, arguments, "output", NULL, error) ||
        !read_question(&view, arguments, error))
        return false;
    canvas figures = {.view = &view, .format = IMAGE_SVG, .width = WIDTH_SCREEN, .collects = true};
    const bool studies = argument_given(arguments, "studies");
    finding_list findings;
    const bool drawn = collect_figures(&figures, studies, &findings, error);
    draft *page = draft_new();
    page_print(page->stream, &figures, findings, studies || is_from_preset(view.set));
    const bool written = output_write(&output, page, error);
    if (written && output.stream != stdout && studies) {
        verdicts_print_brief(stdout, view.set, findings);
        print_line(stdout, "%s",
                   findings.count ? "" : "These results test none of the studies' claims.");
        print_line(stdout, "The report, with who wins and every table: %s", output.path);
    } else if (written && output.stream != stdout) {
        print_answers(&view);
        verdicts_print_text(stdout, view.set, findings);
        puts(output.path);
    }
    return written && drawn;
}

const command report_command = {
    .name = "report",
    .summary = "write one HTML page with who wins, the figures and the tables",
    .usage = "FILE… [-o FILE.html] [OPTION]…",
    .examples = "  pbench report results/*.json -o report.html\n",
    .options =
        (const command_option[]){
            {"output", "FILE", "the page", "pbench-report.html", .letter = 'o'},
            QUESTION_OPTIONS,
            {"studies",
             .help = "include only the studies' own figures, and print a line for each claim"},
            {0}},
    .files = ANY_FILES,
    .run = report,
};
