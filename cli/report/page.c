#include "cli/report/page.h"

#include "cli/analysis/ratios.h"
#include "cli/base/units.h"
#include "cli/report/answer.h"
#include "cli/report/gallery.h"
#include "cli/report/table.h"
#include "cli/report/verdicts.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <string.h>

static void print_machines(FILE *page, const result_set *set) {
    grid grid = grid_new("machine|host|processor|kind|>units|>memory|software");
    lookup seen = {0};
    FOR_EACH (run, set->runs) {
        const machine_info *machine = &run->machine;
        const char *name = run->computer->name;
        if (lookup_is_new(&seen, name))
            GRID_ROW(&grid, name, machine->host,
                     joined(machine->cpu, ", ", generation_text(run->computer->facts.generation)),
                     joined("CPU", ", ", machine->isa), interned("%" PRIu64, machine->allowed_cpus),
                     format_bytes(machine->memory), machine->os);
        FOR_EACH_REF (device, machine->devices) {
            if (lookup_is_new(&seen, joined(name, "\n\n", device->name)))
                GRID_ROW(&grid, name, machine->host, device->name,
                         joined("OpenCL device", ", ", device->type),
                         interned("%" PRIu64, device->compute_units), format_bytes(device->memory),
                         joined(device->platform, " ", device->driver));
        }
    }
    fputs("<h2 id=\"machines\">Machines</h2>\n", page);
    grid_print_html(&grid, "Processors and devices", page);
}

static void print_profiles(FILE *page, const result_view *view) {
    const group_list profiles = results_by_profile(WHERE(item, view->all, item->run->is_tuned));
    fputs(profiles.count ? "<h2 id=\"profiles\">Profiles</h2>\n" : "", page);
    FOR_EACH (own, profiles) {
        const run_info *run = own.items[0]->run;
        const char *name = joined(run->profile_name, ", from ", run->settings.profile_file);
        grid grid = grid_new("setting|>value");
        FOR_EACH_REF (setting, run->profile)
            GRID_ROW(&grid, setting->key, param_label(setting));
        grid_print_html(&grid, name, page);
        if (!grid_has_rows(&grid))
            html_element(page, "p", joined(name, ": ", "no settings."));
    }
}

static void print_answer(FILE *page, const result_view *view) {
    fputs("<h2 id=\"answer\">Who wins</h2>\n", page);
    const group_list parts = view_parts(view, view->timed);
    FOR_EACH_REF (results, parts) {
        const answer answer = answer_new(view, *results);
        const result *best = results->items[0];
        FOR_EACH (item, *results)
            best = item->throughput > best->throughput ? item : best;
        html_element(page, "h3", view_heading(view, *results, NO_KEYS));
        fputs("<ul>\n", page);
        FOR_EACH (sentence, answer.sentences)
            html_element(page, "li", sentence);
        if (!answer.sentences.count)
            html_element(page, "li",
                         interned("No point has two contenders. The highest rate is %s, by %s.",
                                  format_rate(best->throughput, best->unit),
                                  result_tuned_id(best)));
        fputs("</ul>\n", page);
        grid_print_html(&answer.points, "The winner at each point", page);
    }
    fputs(parts.count ? "" : "<p>No case has a time.</p>\n", page);
}

static grid tabulate_ratios(const ratio_list *list, const char *titles) {
    grid grid = grid_new(titles);
    FOR_EACH (row, list->rows) {
        GRID_ROW(&grid, *row->sweep ? row->sweep : "all", row->contender, row->other,
                 format_ratio(ratio_value(row->mean)),
                 joined(format_ratio(row->least), " to ", format_ratio(row->most)));
    }
    return grid;
}

static void print_family(FILE *page, const canvas *figures, result_list results, size_t number) {
    const result_view *view = figures->view;
    html_element(page, interned("h2 id=\"family%zu\"", number), results.items[0]->family);
    gallery_print(page, figures, results.items[0]->family, true);
    FOR_EACH (rows, table_parts(view, results)) {
        const table table = table_new(view, rows, false);
        grid_print_html(&table.cases, table.heading, page);
        if (view->set->has_tuned_runs && *table.followers)
            html_element(page, "p", table.followers);
        FOR_EACH (sentence, table.comparisons)
            html_element(page, "p", sentence);
    }
    FOR_EACH_REF (rows, results_by(results, BY_MACHINE)) {
        const result_list timed = results_select(*rows, result_ok);
        if (!timed.count)
            continue;
        const ratios ratios = ratios_new(view, guide_of(timed.items[0]), timed);
        const grid peers = tabulate_ratios(&ratios.peers, "input|ours|peer|>speed ratio|>range");
        const grid shares =
            tabulate_ratios(&ratios.ceiling, "input|algorithm|ceiling|>share|>range");
        const char *on = results_span_machines(view->set)
                             ? joined(" on", " ", timed.items[0]->run->computer->name)
                             : "";
        grid_print_html(&peers, interned("Ratios to peers%s, as geometric means", on), page);
        grid_print_html(
            &shares,
            interned("Ratios to the bandwidth ceiling%s: reading the input and writing the output "
                     "once, against a copy",
                     on),
            page);
    }
}

static void print_doubtful(FILE *page, const result_view *view) {
    const result_set *set = view->set;
    grid untimed = grid_new("case|status|reason");
    grid noisy = grid_new("case|>spread");
    FOR_EACH (item, view->all) {
        if (!result_ok(item))
            GRID_ROW(&untimed, result_name(set, item), status_names[item->status], item->reason);
        if (result_is_noisy(item))
            GRID_ROW(&noisy, result_name(set, item), format_spread(item->time));
    }
    fprintf(page, "<h2 id=\"skipped\">Skipped cases</h2>\n<p>%zu of %s %s no time.</p>\n",
            view->all.count - view->timed.count, counted(view->all.count, "case"),
            view->all.count == 1 ? "has" : "have");
    grid_print_html(&untimed, "Cases and reasons", page);
    if (grid_has_rows(&noisy))
        fputs("<h2 id=\"noisy\">Noisy cases</h2>\n", page);
    grid_print_html(&noisy, "Cases and their spreads", page);
}

/* Without --resume, which would run nothing, or -o, which would replace the results. */
static const char *repeat_command(text_list words) {
    char *line = text_new("%s", "");
    bool is_output = false;
    FOR_EACH (word, words) {
        if (!is_output && strcmp(word, "--resume") != 0 && !starts_with(word, "-o") &&
            !starts_with(word, "--output"))
            text_add_shell_word(&line, word);
        is_output = strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0;
    }
    return intern_owned(line);
}

static void print_commands(FILE *page, const result_set *set) {
    fputs("<h2 id=\"commands\">To repeat the run</h2>\n", page);
    FOR_EACH (run, set->runs) {
        html_element(page, "p",
                     interned("On %s at %s, with pbench %s (%s), built by %s:", run->machine.host,
                              run->started, run->build.version, run->build.commit,
                              run->build.compiler));
        html_element(page, "pre", repeat_command(run->command));
    }
}

static void print_warnings(FILE *page, const result_view *view) {
    const size_t wrong = WHERE(item, view->all, item->status == CASE_WRONG).count;
    const size_t noisy = results_select(view->all, result_is_noisy).count;
    if (!view->set->complete)
        fputs("<p><b class=\"fails\">incomplete</b> Some of these results are from a run that did "
              "not finish.</p>\n",
              page);
    if (wrong)
        fprintf(page,
                "<p><b class=\"fails\">wrong</b> %s gave a wrong output, and got no time.</p>\n",
                counted(wrong, "case"));
    if (noisy)
        fprintf(page,
                "<p><b>noisy</b> <a href=\"#noisy\">%s</a> had a spread above %d%%. The "
                "figures ring such cases.</p>\n",
                counted(noisy, "case"), NOISY_PERCENT);
}

void page_print(FILE *page, const canvas *figures, finding_list findings, bool leads_with_claims) {
    const result_view *view = figures->view;
    const group_list families = results_by(view->all, BY_FAMILY);
    page_start(page, "pbench report");
    fputs("<nav><a href=\"#answer\">who wins</a> ", page);
    for (size_t i = 0; i < families.count; i++)
        html_element(page, interned("a href=\"#family%zu\"", i + 1),
                     families.items[i].items[0]->family);
    fputs(findings.count ? " <a href=\"#claims\">claims</a>" : "", page);
    fputs(" <a href=\"#machines\">machines</a> <a href=\"#skipped\">skipped</a> "
          "<a href=\"#commands\">commands</a></nav>\n",
          page);
    print_warnings(page, view);
    if (leads_with_claims)
        verdicts_print_html(page, figures, findings);
    print_answer(page, view);
    for (size_t i = 0; i < families.count; i++)
        print_family(page, figures, families.items[i], i + 1);
    if (!leads_with_claims)
        verdicts_print_html(page, figures, findings);
    print_machines(page, view->set);
    print_profiles(page, view);
    print_doubtful(page, view);
    print_commands(page, view->set);
    fputs("\n</body></html>\n", page);
}
