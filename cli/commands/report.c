#include "cli/commands/question.h"

#include "cli/families/studies.h"
#include "cli/report/page.h"
#include "cli/report/winners.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_PAGE "pbench-report.html"

static void print_answers(const result_view *view) {
    const group_list parts = view_parts(view, view->timed);
    FOR_EACH_GROUP_OF (results, parts) {
        const text_list sentences = winners_new(view, *results).sentences;
        if (sentences.count)
            print_line(stdout, "%s", view_heading(view, *results, NO_KEYS));
        for (size_t i = 0; i < sentences.count; i++)
            print_line(stdout, "  %s", sentences.items[i]);
    }
}

static void print_findings(finding_list findings) {
    for (size_t i = 0; i < findings.count; i++) {
        const finding *found = &findings.items[i];
        if (i == 0 || found->claim != found[-1].claim)
            printf("%s: %s\n", found->claim->study, found->claim->text);
        print_line(stdout, "  %s: %s",
                   joined(claim_verdict_names[found->verdict], ", ", found->place),
                   found->evidence);
    }
}

/* The figures are drawn in a folder of their own, which each leaves empty. */
static bool collect_figures(canvas *canvas, pb_error *error) {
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

static bool write_report(const result_view *view, const output *output, pb_error *error) {
    canvas figures = {.view = view, .format = IMAGE_SVG, .width = WIDTH_SCREEN, .collects = true};
    const bool drawn = collect_figures(&figures, error);
    const finding_list findings = claims_judge(view, studies);
    char *page = page_text(&(page_content){&figures, studies, findings});
    const bool written = output_write(output, page, error);
    if (written && output->stream != stdout) {
        print_answers(view);
        print_findings(findings);
        puts(output->path);
    }
    free(page);
    return written && drawn;
}

static bool report(const arguments *arguments, pb_error *error) {
    result_set results = {0};
    result_view view;
    output output = {0};
    const bool ok = open_output_named(&output, arguments, "output", DEFAULT_PAGE, error) &&
                    read_question(&results, &view, arguments, error) &&
                    write_report(&view, &output, error);
    results_free(&results);
    output_close(&output);
    return ok;
}

const command report_command = {
    .name = "report",
    .summary = "write one HTML page with who wins, the figures and the tables",
    .usage = "FILE… [-o FILE.html] [OPTION]…",
    .examples = "  pbench report results/*.json -o report.html\n",
    .options = (const command_option[]){{"output", "FILE", .help = "the page (" DEFAULT_PAGE ")",
                                         .letter = 'o'},
                                        QUESTION_OPTIONS,
                                        {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = report,
};
