#include "cli/report/page.h"

#include "cli/report/html.h"
#include "cli/report/rankings.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void add_processor(grid *grid, const char *host, const device_info *processor) {
    grid_add(grid, CELL_LEFT, "%s", host);
    grid_add(grid, CELL_LEFT, "%s", processor->name);
    grid_add(grid, CELL_LEFT, "%s", processor->type);
    grid_add(grid, CELL_RIGHT, "%" PRIu64, processor->compute_units);
    grid_add(grid, CELL_RIGHT, "%s", format_bytes(processor->memory).text);
    grid_add(grid, CELL_LEFT, "%s", joined(processor->platform, " ", processor->driver));
    grid_end_row(grid);
}

static void print_machines(FILE *page, const result_set *set) {
    grid grid = {0};
    grid_add_titles(&grid, 3, "host|processor|kind|units|memory|software");
    lookup seen = {0};
    for (size_t i = 0; i < set->run_count; i++) {
        const machine_info *machine = &set->runs[i]->machine;
        if (lookup_is_new(&seen, joined(machine->host, "\n", machine->cpu)))
            add_processor(&grid, machine->host,
                          &(device_info){.name = machine->cpu,
                                         .type = joined("CPU", ", ", machine->isa),
                                         .platform = machine->os,
                                         .driver = "",
                                         .compute_units = machine->allowed_cpus,
                                         .memory = machine->memory});
        for (size_t d = 0; d < machine->devices.count; d++) {
            device_info device = machine->devices.items[d];
            device.type = joined("OpenCL device", ", ", device.type);
            if (lookup_is_new(&seen, joined(machine->host, "\n\n", device.name)))
                add_processor(&grid, machine->host, &device);
        }
    }
    lookup_free(&seen, NULL);
    fputs("<h2 id=\"machines\">Machines</h2>\n", page);
    html_table(page, "Processors and devices", &grid);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Its back end's own figure, if there is one. */
static const char *figure_for(const canvas *figures, const finding *found) {
    const char *chosen = NULL;
    for (size_t i = 0; i < figures->drawing_count; i++) {
        const char *name = figures->drawings[i].name;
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

static size_t count_results(const result_set *set, const family *family,
                            bool (*wanted)(const result *item)) {
    const result_list found = results_select(set->all, family, wanted);
    free(found.items);
    return found.count;
}

static void print_family(FILE *page, const canvas *figures, const study *study) {
    const char *name = study->family->name;
    fprintf(page, "<h2 id=\"%s\">%s</h2>\n", name, name);
    rankings tables = rankings_new(figures->view, study);
    html_table(page, "The winner for each size range, with device data already in place",
               &tables.winners);
    html_table(page, "Ratios to peers, as geometric means over the sizes", &tables.peers);
    html_table(page,
               "Ratios to the bandwidth ceiling: reading the input and writing the output once, "
               "against a copy",
               &tables.ceiling);
    fputs("<div class=\"figures\">\n", page);
    const char *start = interned("%s-", name);
    for (size_t i = 0; i < figures->drawing_count; i++) {
        const drawing *figure = &figures->drawings[i];
        if (!starts_with(figure->name, start))
            continue;
        fprintf(page, "<figure id=\"%s\">", figure->name);
        html_svg(page, figure->svg, figure->title);
        fputs("</figure>\n", page);
    }
    fputs("</div>\n", page);
}

static void print_doubtful(FILE *page, const result_view *view) {
    grid untimed = {0};
    grid noisy = {0};
    grid_add_titles(&untimed, 3, "case|status|reason");
    grid_add_titles(&noisy, 1, "case|spread");
    FOR_EACH_RESULT (item, view->set->all) {
        if (!result_ok(item)) {
            grid_add(&untimed, CELL_LEFT, "%s", result_name(view->set, item));
            grid_add(&untimed, CELL_LEFT, "%s", status_names[item->status]);
            grid_add(&untimed, CELL_LEFT, "%s", item->reason);
            grid_end_row(&untimed);
        } else if (result_is_noisy(item)) {
            grid_add(&noisy, CELL_LEFT, "%s", result_name(view->set, item));
            grid_add(&noisy, CELL_RIGHT, "±%.1f%%", 100 * summary_spread(item->time));
            grid_end_row(&noisy);
        }
    }
    fprintf(page, "<h2 id=\"skipped\">Skipped cases</h2>\n<p>%zu of %zu cases have no time.</p>\n",
            view->set->all.count - view->timed.count, view->set->all.count);
    html_table(page, "Cases and reasons", &untimed);
    if (grid_has_rows(&noisy))
        fputs("<h2 id=\"noisy\">Noisy cases</h2>\n", page);
    html_table(page, "Cases and their spreads", &noisy);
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
    const size_t wrong = count_results(set, NULL, is_wrong);
    const size_t noisy = count_results(set, NULL, result_is_noisy);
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
        if (count_results(set, family, NULL))
            fprintf(page, " <a href=\"#%s\">%s</a>", family->name, family->name);
    }
    fputs(" <a href=\"#skipped\">skipped</a> <a href=\"#commands\">commands</a></nav>\n", page);
    print_warnings(page, set);
    print_machines(page, set);
    print_claims(page, content);
    for (const study *const *next = content->studies; *next; next++) {
        if (count_results(set, (*next)->family, NULL))
            print_family(page, content->figures, *next);
    }
    print_doubtful(page, content->figures->view);
    print_commands(page, set);
    fputs("\n</body></html>\n", page);
}

char *page_text(const page_content *content) {
    return text_printed(print_page, content);
}
