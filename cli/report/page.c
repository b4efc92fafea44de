#include "cli/report/page.h"

#include "cli/report/rankings.h"
#include "cli/report/units.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_machines(FILE *page, const result_set *set) {
    grid grid = grid_new("host|processor|kind|>units|>memory|software");
    lookup seen = {0};
    for (size_t i = 0; i < set->run_count; i++) {
        const machine_info *machine = &set->runs[i]->machine;
        if (lookup_is_new(&seen, joined(machine->host, "\n", machine->cpu)))
            GRID_ROW(&grid, machine->host, machine->cpu, joined("CPU", ", ", machine->isa),
                     interned("%" PRIu64, machine->allowed_cpus),
                     format_bytes(machine->memory).text, machine->os);
        for (size_t d = 0; d < machine->devices.count; d++) {
            const device_info *device = &machine->devices.items[d];
            if (lookup_is_new(&seen, joined(machine->host, "\n\n", device->name)))
                GRID_ROW(
                    &grid, machine->host, device->name, joined("OpenCL device", ", ", device->type),
                    interned("%" PRIu64, device->compute_units), format_bytes(device->memory).text,
                    joined(device->platform, " ", device->driver));
        }
    }
    fputs("<h2 id=\"machines\">Machines</h2>\n", page);
    grid_print_html(&grid, "Processors and devices", page);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Its back end's own figure, if there is one. */
static const char *figure_for(const canvas *figures, const finding *found) {
    const char *chosen = NULL;
    for (size_t i = 0; i < figures->count; i++) {
        const char *name = figures->items[i].name;
        if (!starts_with(name, found->claim->figure))
            continue;
        if (strstr(name, found->backend))
            return name;
        chosen = chosen ? chosen : name;
    }
    return chosen;
}

static void print_claims(FILE *page, const page_content *content) {
    static const char *const tags[] = {[CLAIM_UNTESTED] = "b",
                                       [CLAIM_HOLDS] = "b class=\"holds\"",
                                       [CLAIM_FAILS] = "b class=\"fails\"",
                                       [CLAIM_INCONCLUSIVE] = "b"};
    fputs("<h2 id=\"claims\">The studies' claims</h2>\n<p>The studies ran on GPUs. Each verdict is "
          "for the device beside it, and <code>ocl (cpu)</code> is a CPU.</p>\n",
          page);
    for (size_t i = 0; i < content->findings.count; i++) {
        const finding *found = &content->findings.items[i];
        if (i == 0 || found->claim != found[-1].claim)
            html_element(page, "h3", joined(found->claim->study, ": ", found->claim->text));
        fputs("\n<p class=\"finding\">", page);
        html_element(page, tags[found->verdict], claim_verdict_names[found->verdict]);
        if (*found->place)
            html_element(page, "i", found->place);
        html_text(page, found->evidence);
        const char *figure = figure_for(content->figures, found);
        if (figure)
            fprintf(page, " (<a href=\"#%s\">figure</a>)", figure);
        fputs("</p>\n", page);
    }
}

/* As an image, in which nothing can run and no id can clash with the page's. */
static void print_figure(FILE *page, const drawing *figure) {
    fprintf(page, "<figure id=\"%s\"><img alt=\"", figure->name);
    html_text(page, figure->title);
    fputs("\" src=\"data:image/svg+xml,", page);
    for (const char *svg = figure->image; *svg; svg++) {
        if (isalnum((uint8_t)*svg) || strchr(" '(),-./:;=_", *svg))
            fputc(*svg, page);
        else
            fprintf(page, "%%%02X", (uint8_t)*svg);
    }
    fputs("\"></figure>\n", page);
}

static void print_family(FILE *page, const canvas *figures, const study *study) {
    const char *name = study->family->name;
    fprintf(page, "<h2 id=\"%s\">%s</h2>\n", name, name);
    const rankings tables = rankings_new(figures->view, study);
    grid_print_html(&tables.winners,
                    "The winner for each size range, with device data already in place", page);
    grid_print_html(&tables.peers, "Ratios to peers, as geometric means over the sizes", page);
    grid_print_html(
        &tables.ceiling,
        "Ratios to the bandwidth ceiling: reading the input and writing the output once, "
        "against a copy",
        page);
    fputs("<div class=\"figures\">\n", page);
    for (size_t i = 0; i < figures->count; i++) {
        if (starts_with(figures->items[i].name, interned("%s-", name)))
            print_figure(page, &figures->items[i]);
    }
    fputs("</div>\n", page);
}

static void print_doubtful(FILE *page, const result_view *view) {
    const result_set *set = view->set;
    grid untimed = grid_new("case|status|reason");
    grid noisy = grid_new("case|>spread");
    FOR_EACH_RESULT (item, set->all) {
        if (!result_ok(item))
            GRID_ROW(&untimed, result_name(set, item), status_names[item->status], item->reason);
        if (result_is_noisy(item))
            GRID_ROW(&noisy, result_name(set, item), format_spread(item->time));
    }
    fprintf(page, "<h2 id=\"skipped\">Skipped cases</h2>\n<p>%zu of %zu cases have no time.</p>\n",
            set->all.count - view->timed.count, set->all.count);
    grid_print_html(&untimed, "Cases and reasons", page);
    if (grid_has_rows(&noisy))
        fputs("<h2 id=\"noisy\">Noisy cases</h2>\n", page);
    grid_print_html(&noisy, "Cases and their spreads", page);
}

/* Without --resume, which would run nothing, or -o, which would replace the results. */
static char *repeat_command(text_list words) {
    char *line = text_new("%s", "");
    bool is_output = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        if (!is_output && strcmp(word, "--resume") != 0 && !starts_with(word, "-o") &&
            !starts_with(word, "--output"))
            text_add_shell_word(&line, word);
        is_output = strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0;
    }
    return line;
}

static void print_commands(FILE *page, const result_set *set) {
    fputs("<h2 id=\"commands\">To repeat the run</h2>\n", page);
    for (size_t i = 0; i < set->run_count; i++) {
        const run_info *run = set->runs[i];
        char *line = repeat_command(run->command);
        html_element(page, "p",
                     interned("On %s at %s, with pbench %s (%s), built by %s:", run->machine.host,
                              run->started, run->build.version, run->build.commit,
                              run->build.compiler));
        html_element(page, "pre", line);
        free(line);
    }
}

static bool is_wrong(const result *item) {
    return item->status == CASE_WRONG;
}

static void print_warnings(FILE *page, const result_set *set) {
    const size_t wrong = results_select(set->all, NULL, is_wrong).count;
    const size_t noisy = results_select(set->all, NULL, result_is_noisy).count;
    if (!set->complete)
        fputs("<p><b class=\"fails\">incomplete</b> Some of these results are from a run that did "
              "not finish.</p>\n",
              page);
    if (wrong)
        fprintf(page,
                "<p><b class=\"fails\">wrong</b> %zu cases gave a wrong output, and have no "
                "time.</p>\n",
                wrong);
    if (noisy)
        fprintf(page,
                "<p><b>noisy</b> <a href=\"#noisy\">%zu cases</a> have a spread above %d%%. The "
                "figures ring them.</p>\n",
                noisy, NOISY_PERCENT);
}

static void print_page(FILE *page, const void *context) {
    const page_content *content = context;
    const result_set *set = content->figures->view->set;
    fprintf(
        page,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>pbench report</title>\n<style>\n%s</style></head>\n<body><h1>pbench report</h1>\n"
        "<nav><a href=\"#machines\">machines</a> <a href=\"#claims\">claims</a>",
        embedded_text("plots/report.css"));
    for (const study *const *next = content->studies; *next; next++) {
        const family *family = (*next)->family;
        if (results_select(set->all, family, NULL).count)
            fprintf(page, " <a href=\"#%s\">%s</a>", family->name, family->name);
    }
    fputs(" <a href=\"#skipped\">skipped</a> <a href=\"#commands\">commands</a></nav>\n", page);
    print_warnings(page, set);
    print_machines(page, set);
    print_claims(page, content);
    for (const study *const *next = content->studies; *next; next++) {
        if (results_select(set->all, (*next)->family, NULL).count)
            print_family(page, content->figures, *next);
    }
    print_doubtful(page, content->figures->view);
    print_commands(page, set);
    fputs("\n</body></html>\n", page);
}

char *page_text(const page_content *content) {
    return text_printed(print_page, content);
}
