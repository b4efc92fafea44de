#include "cli/report/verdicts.h"

#include "cli/report/gallery.h"
#include "cli/report/grid.h"
#include "cli/report/wording.h"

/* One claim's findings, or one study's. They stand together in the list. */
typedef LIST_OF(finding_list) finding_groups;

static finding_groups split(finding_list all, bool by_claim) {
    finding_groups groups = {0};
    FOR_EACH_REF (found, all) {
        if (found == all.items || found->study != found[-1].study ||
            (by_claim && found->claim != found[-1].claim))
            APPEND(groups, (finding_list){found, 0});
        groups.items[groups.count - 1].count++;
    }
    return groups;
}

static finding_list with_verdict(finding_list findings, claim_verdict verdict) {
    return WHERE(found, findings, found.verdict == verdict);
}

/* CLAIM_INCONCLUSIVE also stands for places that disagree. */
static claim_verdict overall(finding_list findings) {
    const size_t tested = findings.count - with_verdict(findings, CLAIM_UNTESTED).count;
    return !tested                                               ? CLAIM_UNTESTED
           : with_verdict(findings, CLAIM_HOLDS).count == tested ? CLAIM_HOLDS
           : with_verdict(findings, CLAIM_FAILS).count == tested ? CLAIM_FAILS
                                                                 : CLAIM_INCONCLUSIVE;
}

static const char *short_place(const result *place) {
    return runs_on(place, PBENCH_OMP)   ? "OpenMP"
           : runs_on(place, PBENCH_OCL) ? "OpenCL"
                                        : place->backend;
}

/* Such as "holds", "holds on OpenMP only" or "holds in 3 of 4 tests". */
static const char *summary_of_profile(const result_set *set, finding_list findings) {
    const claim_verdict verdict = overall(findings);
    const finding_list tested = WHERE(found, findings, found.verdict != CLAIM_UNTESTED);
    const finding_list holding = with_verdict(tested, CLAIM_HOLDS);
    const size_t failing = with_verdict(tested, CLAIM_FAILS).count;
    if (verdict != CLAIM_INCONCLUSIVE || holding.count + failing == 0)
        return claim_verdict_names[verdict];
    const bool is_pair = !results_span_machines(set) && tested.count == 2 &&
                         tested.items[0].place->backend != tested.items[1].place->backend;
    if (is_pair && holding.count && failing)
        return interned("holds on %s only", short_place(holding.items[0].place));
    if (is_pair)
        return interned(
            "%s on %s", holding.count ? "holds" : "does not hold",
            short_place(
                with_verdict(tested, holding.count ? CLAIM_HOLDS : CLAIM_FAILS).items[0].place));
    return holding.count ? interned("holds in %zu of %zu tests", holding.count, tested.count)
                         : interned("does not hold in %zu of %zu tests", failing, tested.count);
}

static uint64_t profile_of(finding found) {
    return found.place ? found.place->run->profile_hash : 0;
}

/* Those of the same profile as the first, which are the defaults' if there are any. */
static finding_list leading(finding_list findings) {
    return WHERE(found, findings, profile_of(found) == profile_of(findings.items[0]));
}

/* Such as "holds; with profile tuned-3fa2c9: does not hold". */
static const char *summary_of(const result_set *set, finding_list findings) {
    const char *text = "";
    while (findings.count) {
        const finding first = findings.items[0];
        const char *profile =
            profile_of(first) ? joined("with", " ", profile_phrase(first.place)) : "";
        text =
            joined(text, "; ", joined(profile, ": ", summary_of_profile(set, leading(findings))));
        findings = WHERE(found, findings, profile_of(found) != profile_of(first));
    }
    return text;
}

static const char *with_profile(const result_set *set, const result *place, const char *text) {
    return joined(text, ", ", set->has_tuned_runs ? profile_phrase(place) : "");
}

void verdicts_print_brief(FILE *stream, const result_set *set, finding_list findings) {
    grid grid = grid_new("study|claim|verdict");
    FOR_EACH (own, split(findings, true))
        GRID_ROW(&grid, own.items->study->name, own.items->claim->brief, summary_of(set, own));
    grid_print(&grid, stream);
}

void verdicts_print_text(FILE *stream, const result_set *set, finding_list findings) {
    FOR_EACH (own, split(findings, true)) {
        print_line(stream, "%s: %s", own.items->study->name, own.items->claim->brief);
        FOR_EACH (found, own) {
            const result *place = found.place;
            const char *where =
                place ? with_profile(set, place,
                                     joined(result_backend_label(place), " on ",
                                            result_at_host(set, place, result_processor(place))))
                      : "";
            print_line(stream, "  %s: %s", joined(claim_verdict_names[found.verdict], ", ", where),
                       found.evidence);
        }
    }
}

/* ---- HTML ---- */

static void print_badge(FILE *page, claim_verdict verdict, const char *text) {
    static const char *const tags[] = {[CLAIM_UNTESTED] = "b",
                                       [CLAIM_HOLDS] = "b class=\"holds\"",
                                       [CLAIM_FAILS] = "b class=\"fails\"",
                                       [CLAIM_INCONCLUSIVE] = "b class=\"mixed\""};
    html_element(page, tags[verdict], text);
}

static const char *machine_names(const result_view *view) {
    const char *names = "";
    FOR_EACH (own, results_by(view->timed, BY_MACHINE)) {
        const result *first = own.items[0];
        names = joined(names, "; ", result_at_host(view->set, first, first->run->machine.cpu));
    }
    return names;
}

static void print_summary(FILE *page, const result_view *view, finding_list findings) {
    const bool has_gpu = WHERE(item, view->timed, device_is_gpu(&item->device)).count;
    fputs("<h2 id=\"claims\">Do the studies' claims hold here?</h2>\n", page);
    html_element(page, "p",
                 interned("pbench repeats the experiments of published studies with its own code. "
                          "These results are from %s. "
                          "The studies ran on GPUs%s. Each claim is tested in each way that the "
                          "code ran in parallel: on the "
                          "CPU's threads with OpenMP, and on each OpenCL device.",
                          machine_names(view),
                          has_gpu ? "" : ", and none of these results is from one"));
    fputs("\n<table class=\"summary\"><tr><th>Study</th><th>Claim</th><th>Here</th>", page);
    FOR_EACH (study, split(findings, false)) {
        FOR_EACH (own, split(study, true)) {
            fputs("\n<tr>", page);
            html_element(page, "td", own.items == study.items ? own.items->study->title : "");
            fprintf(page, "<td><a href=\"#claim%td\">", own.items - findings.items + 1);
            html_text(page, own.items->claim->text);
            fputs("</a></td><td>", page);
            print_badge(page, overall(leading(own)), summary_of(view->set, own));
            fputs("</td>", page);
        }
    }
    fputs("</table>\n", page);
}

static const char *place_in_words(const result_set *set, const finding_list all,
                                  const result *place) {
    const bool names_device =
        WHERE(other, all,
              other.place && other.place != place && other.place->backend == place->backend &&
                  other.place->run->computer == place->run->computer &&
                  profile_of(other) == place->run->profile_hash)
            .count;
    return joined(results_span_machines(set) ? place->run->computer->name : "", ", ",
                  place_phrase(&(layout){.several_devices = names_device}, place));
}

static void print_claim(FILE *page, const result_set *set, finding_list own, ptrdiff_t number) {
    const claim *claim = own.items->claim;
    html_element(page, interned("h3 id=\"claim%td\"", number), claim->text);
    FOR_EACH (found, own) {
        fputs("\n<p class=\"finding\">", page);
        print_badge(page, found.verdict, claim_verdict_names[found.verdict]);
        if (found.place)
            html_element(page, "i",
                         with_profile(set, found.place, place_in_words(set, own, found.place)));
        html_text(page, joined(found.evidence, "", "."));
        fputs("</p>", page);
    }
    html_element(page, "p class=\"rule\"", interned("It holds here if %s.", claim->rule));
}

static const drawing *figure_for(const canvas *figures, const finding *found) {
    FOR_EACH_REF (drawn, figures->drawings) {
        if (drawn->topic.study == found->study &&
            IS_ONE_OF(drawn->topic.kind, found->claim->figure))
            return drawn;
    }
    return NULL;
}

/* Claims that one figure decides stand together beside it. The study's other figures follow. */
static void print_study(FILE *page, const canvas *figures, finding_list findings,
                        const finding *first) {
    const study *study = findings.items->study;
    const finding_groups claims = split(findings, true);
    html_element(page, "h2", study->title);
    html_element(page, "p", study->about);
    lookup shown = {0};
    for (size_t i = 0; i < claims.count;) {
        const drawing *figure = figure_for(figures, claims.items[i].items);
        fputs("\n<section class=\"claim\"><div>", page);
        do
            print_claim(page, figures->view->set, claims.items[i],
                        claims.items[i].items - first + 1);
        while (++i < claims.count && figure &&
               figure == figure_for(figures, claims.items[i].items));
        fputs("</div>\n", page);
        if (figure && lookup_is_new(&shown, figure->name))
            gallery_print_figure(page, figures, figure);
        fputs("</section>\n", page);
    }
    fputs("<div class=\"figures\">\n", page);
    FOR_EACH_REF (drawn, figures->drawings) {
        if (drawn->topic.study == study && lookup_is_new(&shown, drawn->name))
            gallery_print_figure(page, figures, drawn);
    }
    fputs("</div>\n", page);
}

void verdicts_print_html(FILE *page, const canvas *figures, finding_list findings) {
    if (findings.count)
        print_summary(page, figures->view, findings);
    FOR_EACH (own, split(findings, false))
        print_study(page, figures, own, findings.items);
}
