#include "cli/report/page.h"

#include "cli/report/claims.h"
#include "cli/report/html.h"
#include "cli/report/standings.h"
#include "datasets/support/embedded.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_machines(FILE *page, const result_set *set) {
    grid grid = {0};
    grid_add_titles(&grid, (const char *const[]){"host", "processor", "kind", "units", "memory",
                                                 "software", NULL});
    for (size_t i = 0; i < set->machine_count; i++) {
        const cJSON *machine = set->machines[i];
        grid_add(&grid, CELL_LEFT, "%s", json_text(machine, "host"));
        grid_add(&grid, CELL_LEFT, "%s", json_text(machine, "cpu"));
        grid_add(&grid, CELL_LEFT, "CPU, %s", json_text(machine, "isa"));
        grid_add(&grid, CELL_RIGHT, "%" PRIu64, json_integer(machine, "allowed_cpus"));
        grid_add(&grid, CELL_RIGHT, "%s", format_bytes(json_integer(machine, "memory")).text);
        grid_add(&grid, CELL_LEFT, "%s", json_text(machine, "os"));
        grid_end_row(&grid);
    }
    lookup seen = {0};
    for (size_t i = 0; i < set->run_count; i++) {
        const cJSON *machine = json_get(set->runs[i], "machine");
        const cJSON *device = NULL;
        cJSON_ArrayForEach (device, json_get(machine, "devices")) {
            char *key = text_new("%s/%s", json_text(machine, "host"), json_text(device, "name"));
            if (!lookup_find(&seen, key)) {
                grid_add(&grid, CELL_LEFT, "%s", json_text(machine, "host"));
                grid_add(&grid, CELL_LEFT, "%s", json_text(device, "name"));
                grid_add(&grid, CELL_LEFT, "OpenCL device, %s", json_text(device, "type"));
                grid_add(&grid, CELL_RIGHT, "%" PRIu64, json_integer(device, "compute_units"));
                grid_add(&grid, CELL_RIGHT, "%s",
                         format_bytes(json_integer(device, "memory")).text);
                grid_add(&grid, CELL_LEFT, "%s %s", json_text(device, "platform"),
                         json_text(device, "driver"));
                grid_end_row(&grid);
            }
            *lookup_slot(&seen, key) = page;
            free(key);
        }
    }
    lookup_free(&seen, NULL);
    fputs("<h2 id=\"machines\">Machines</h2>\n", page);
    html_table(page, "Processors and devices", &grid);
}

/* Its back end's own figure, if there is one. */
static const char *figure_for(const cJSON *figures, const cJSON *finding) {
    const char *start = json_text(finding, "figure");
    const char *found = NULL;
    const cJSON *figure = NULL;
    cJSON_ArrayForEach (figure, figures) {
        const char *name = json_text(figure, "name");
        const char *backend = json_text(finding, "backend");
        if (strncmp(name, start, strlen(start)) == 0 &&
            (!found || (strstr(name, backend) && !strstr(found, backend))))
            found = name;
    }
    return found;
}

static void print_claims(FILE *page, const page_content *content) {
    fputs("<h2 id=\"claims\">The studies' claims</h2>\n<p>The studies ran on GPUs. Each verdict is "
          "for the device "
          "beside it, and <code>ocl (cpu)</code> is a CPU.</p>\n",
          page);
    const char *previous = "";
    const cJSON *finding = NULL;
    cJSON_ArrayForEach (finding, content->findings) {
        if (!json_is(finding, "claim", previous)) {
            char *heading = text_new("%s: %s", json_text(finding, "study"),
                                     previous = json_text(finding, "claim"));
            html_element(page, "h3", heading);
            free(heading);
        }
        fputs("\n<p class=\"finding\">", page);
        html_element(
            page,
            json_is(finding, "verdict", claim_verdict_names[CLAIM_HOLDS])   ? "b class=\"holds\""
            : json_is(finding, "verdict", claim_verdict_names[CLAIM_FAILS]) ? "b class=\"fails\""
                                                                            : "b",
            json_text(finding, "verdict"));
        if (*json_text(finding, "backend"))
            html_element(page, "i", json_text(finding, "device"));
        html_text(page, json_text(finding, "evidence"));
        const char *figure = figure_for(content->figures, finding);
        if (figure)
            fprintf(page, " (<a href=\"#%s\">figure</a>)", figure);
        fputs("</p>\n", page);
    }
}

static bool has_family(const result_set *set, const family *family) {
    for (size_t i = 0; i < set->count; i++) {
        if (json_is(set->items[i].record, "family", family->name))
            return true;
    }
    return false;
}

static void print_family(FILE *page, const page_content *content, const family *family) {
    fprintf(page, "<h2 id=\"%s\">%s</h2>\n", family->name, family->name);
    grid grid = {0};
    standings_winners(&grid, content->results, family);
    html_table(page, "The winner for each size range, with device data already in place", &grid);
    standings_peers(&grid, content->results, family);
    html_table(page, "Ratios to peers, as geometric means over the sizes", &grid);
    standings_ceiling(&grid, content->results, family, content->families[0]);
    html_table(page,
               "Ratios to the bandwidth ceiling: reading the input and writing the output once, "
               "against a copy",
               &grid);
    fputs("<div class=\"figures\">\n", page);
    const cJSON *figure = NULL;
    cJSON_ArrayForEach (figure, content->figures) {
        const char *name = json_text(figure, "name");
        if (strcspn(name, "-") != strlen(family->name) ||
            strncmp(name, family->name, strlen(family->name)) != 0)
            continue;
        fprintf(page, "<figure id=\"%s\">", name);
        html_svg(page, json_text(figure, "svg"), json_text(figure, "title"));
        fputs("</figure>\n", page);
    }
    fputs("</div>\n", page);
}

static void print_untimed(FILE *page, const result_set *set) {
    grid grid = {0};
    grid_add_titles(&grid, (const char *const[]){"case", "status", "reason", NULL});
    size_t count = 0;
    for (const result *item = set->items; item < set->items + set->count; item++) {
        if (result_ok(item))
            continue;
        char *name = result_name(set, item);
        grid_add(&grid, CELL_LEFT, "%s", name);
        grid_add(&grid, CELL_LEFT, "%s", json_text(item->record, "status"));
        grid_add(&grid, CELL_LEFT, "%s", json_text(item->record, "reason"));
        grid_end_row(&grid);
        free(name);
        count++;
    }
    fprintf(page, "<h2 id=\"skipped\">Skipped cases</h2>\n<p>%zu of %zu cases have no time.</p>\n",
            count, set->count);
    html_table(page, "Cases and reasons", &grid);
}

/* Without --resume, which would run nothing, or -o, which would replace the results. */
static char *repeat_command(const cJSON *words) {
    char *line = text_new("%s", "");
    bool is_output = false;
    const cJSON *word = NULL;
    cJSON_ArrayForEach (word, words) {
        const char *text = cJSON_IsString(word) ? word->valuestring : "";
        if (!is_output && strcmp(text, "--resume") != 0 && strncmp(text, "-o", 2) != 0 &&
            strncmp(text, "--output", 8) != 0)
            text_add_shell_word(&line, text);
        is_output = strcmp(text, "-o") == 0 || strcmp(text, "--output") == 0;
    }
    return line;
}

static void print_commands(FILE *page, const result_set *set) {
    fputs("<h2 id=\"commands\">To repeat the run</h2>\n", page);
    for (size_t i = 0; i < set->run_count; i++) {
        const cJSON *build = json_get(set->runs[i], "build");
        char *about = text_new("On %s at %s, with pbench %s (%s), built by %s:",
                               json_text(json_get(set->runs[i], "machine"), "host"),
                               json_text(set->runs[i], "started"), json_text(build, "version"),
                               json_text(build, "commit"), json_text(build, "compiler"));
        char *line = repeat_command(json_get(set->runs[i], "command"));
        html_element(page, "p", about);
        html_element(page, "pre", line);
        free(about);
        free(line);
    }
}

static void print_warnings(FILE *page, const result_set *set) {
    const cJSON *document = NULL;
    bool complete = true;
    cJSON_ArrayForEach (document, set->documents)
        complete &= cJSON_IsTrue(json_get(document, "complete")) != 0;
    size_t wrong = 0;
    for (size_t i = 0; i < set->count; i++)
        wrong += json_is(set->items[i].record, "status", "wrong");
    if (!complete)
        fputs("<p><b class=\"fails\">incomplete</b> Some of these results are from a run that did "
              "not finish.</p>\n",
              page);
    if (wrong)
        fprintf(page,
                "<p><b class=\"fails\">wrong</b> %zu cases gave a wrong output, and have no "
                "time.</p>\n",
                wrong);
}

static void print_page(FILE *page, const void *context) {
    const page_content *content = context;
    fprintf(
        page,
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>pbench report</title>\n<style>\n%s</style></head>\n<body><h1>pbench report</h1>\n"
        "<nav><a href=\"#machines\">machines</a> <a href=\"#claims\">claims</a>",
        embedded_text("plots/report.css"));
    for (const family *const *family = content->families; *family; family++) {
        if (has_family(content->results, *family))
            fprintf(page, " <a href=\"#%s\">%s</a>", (*family)->name, (*family)->name);
    }
    fputs(" <a href=\"#skipped\">skipped</a> <a href=\"#commands\">commands</a></nav>\n", page);
    print_warnings(page, content->results);
    print_machines(page, content->results);
    print_claims(page, content);
    for (const family *const *family = content->families; *family; family++) {
        if (has_family(content->results, *family))
            print_family(page, content, *family);
    }
    print_untimed(page, content->results);
    print_commands(page, content->results);
    fputs("\n</body></html>\n", page);
}

char *page_text(const page_content *content) {
    return text_printed(print_page, content);
}
