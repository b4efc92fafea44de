#include "cli/commands/question.h"

#include "cli/families/studies.h"
#include "cli/report/answer.h"
#include "cli/report/page.h"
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

static void print_findings(finding_list findings) {
    FOR_EACH_REF (found, findings) {
        if (found == findings.items || found->claim != found[-1].claim)
            printf("%s: %s\n", found->claim->study, found->claim->text);
        print_line(stdout, "  %s: %s",
                   joined(claim_verdict_names[found->verdict], ", ", found->place),
                   found->evidence);
    }
}

/* The figures are drawn in a folder of their own, which each leaves empty. */
static bool collect_figures(canvas *canvas, error_info *error) {
    const char *temporary = getenv("TMPDIR");
    char *folder = text_new("%s/pbench-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    bool ok = mkdtemp(folder) ||
              FAIL(error, ERROR_MACHINE, "cannot make %s: %s", folder, strerror(errno));
    canvas->directory = intern(folder);
    ok = ok && draw_figures(canvas, studies, error);
    rmdir(folder);
    free(folder);
    return ok || FAIL_WITHIN(error, "the page lacks figures");
}

static bool report(const arguments *arguments, error_info *error) {
    result_view view;
    output output;
    if (!open_output(&output, arguments, "output", NULL, error) ||
        !read_question(&view, arguments, error))
        return false;
    canvas figures = {.view = &view, .format = IMAGE_SVG, .width = WIDTH_SCREEN, .collects = true};
    const bool drawn = collect_figures(&figures, error);
    const finding_list findings = claims_judge(&view, studies);
    draft *page = draft_new();
    page_print(page->stream, &figures, studies, findings);
    const bool written = output_write(&output, page, error);
    if (written && output.stream != stdout) {
        print_answers(&view);
        print_findings(findings);
        puts(output.path);
    }
    return written && drawn;
}

const command report_command = {
    .name = "report",
    .summary = "write one HTML page with who wins, the figures and the tables",
    .usage = "FILE… [-o FILE.html] [OPTION]…",
    .examples = "  pbench report results/*.json -o report.html\n",
    .options = (const command_option[]){{"output", "FILE", "the page", "pbench-report.html",
                                         .letter = 'o'},
                                        QUESTION_OPTIONS,
                                        {0}},
    .files = ANY_FILES,
    .run = report,
};
