#include "cli/commands/command.h"

#include "cli/report/claims.h"
#include "cli/report/figure.h"
#include "cli/report/page.h"
#include "datasets/support/text.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define DEFAULT_PAGE "pbench-report.html"

static void print_findings(const cJSON *findings, FILE *stream) {
    const char *previous = "";
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, findings) {
        if (!json_is(finding, "claim", previous))
            fprintf(stream, "%s: %s\n", json_text(finding, "study"),
                    previous = json_text(finding, "claim"));
        char *line = text_new("%s", json_text(finding, "verdict"));
        text_join(&line, ", ", *json_text(finding, "backend") ? json_text(finding, "device") : "");
        text_join(&line, ": ", json_text(finding, "evidence"));
        fprintf(stream, "  %s\n", text_flatten(line));
        free(line);
    }
}

/* The figures are drawn in a folder of their own, which each leaves empty. */
static bool collect_figures(const result_set *results, cJSON *figures, pb_error *error) {
    const char *temporary = getenv("TMPDIR");
    char *folder = text_new("%s/pbench-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    canvas canvas = {
        .results = results, .directory = folder, .format = IMAGE_SVG, .collected = figures};
    const bool ok = (mkdtemp(folder) ||
                     FAIL(error, ERROR_MACHINE, "cannot make %s: %s", folder, strerror(errno))) &&
                    draw_families(&canvas, families, error);
    rmdir(folder);
    free(folder);
    return ok || FAIL_WITHIN(error, "the page lacks figures");
}

static bool report(const arguments *arguments, pb_error *error) {
    result_set results = {0};
    output output = {0};
    bool ok = open_output_named(&output, arguments, "output", DEFAULT_PAGE, error) &&
              read_result_files(&results, arguments, error);
    if (ok) {
        cJSON *figures = cJSON_CreateArray();
        cJSON *findings = claims_judge(&results, families);
        const bool drawn = collect_figures(&results, figures, error);
        char *page = page_text(&(page_content){&results, families, figures, findings});
        ok = output_write(&output, page, error);
        if (ok && output.stream != stdout) {
            print_findings(findings, stdout);
            puts(output.path);
        }
        ok = ok && drawn;
        free(page);
        cJSON_Delete(findings);
        cJSON_Delete(figures);
    }
    results_free(&results);
    output_close(&output);
    return ok;
}

const command report_command = {
    .name = "report",
    .summary = "write one HTML page with winners, ratios, the studies' claims and the figures",
    .usage = "FILE… [-o FILE.html]",
    .examples = "  pbench report results/*.json -o report.html\n",
    .options =
        (const command_option[]){
            {"output", "FILE", .help = "the page (" DEFAULT_PAGE ")", .letter = 'o'}, {0}},
    .min_files = 1,
    .max_files = SIZE_MAX,
    .run = report,
};
