#include "cli/report/claims.h"

#include "cli/report/outliers.h"
#include "datasets/support/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const claim_verdict_names[] = {"cannot be tested here", "holds", "does not hold",
                                           "inconclusive"};

/* Each claim is tested on all the results, and again without those that are in doubt. */
enum { ALL, WITHOUT_SPIKES, WITHOUT_EXCESS, SELECTION_COUNT };

/* One family's results, or some of them. */
typedef struct {
    group_list machines;
    result_view *views; /* for each machine */
    group_list places;  /* of the built-in algorithms */
} selection;

static bool is_built_in(const result *item) {
    return !*item->plugin;
}

static bool is_sequential(const result *item) {
    return strcmp(item->backend, backend_names[PBENCH_SEQ]) == 0;
}

/* Takes over the list. */
static selection selection_new(const result_set *set, result_list results) {
    const result_list own = results_select(results, NULL, is_built_in);
    selection made = {.machines = results_group(results, (grouping){.by = BY_MACHINE}),
                      .places = results_group(own, (grouping){.by = BY_MACHINE | BY_PLACE})};
    made.views = array_new(set->machines.count, sizeof(result_view));
    for (size_t i = 0; i < made.machines.count; i++) {
        const result_list machine = made.machines.items[i];
        made.views[machine.items[0]->run->machine_number] = view_new(set, machine);
    }
    free(own.items);
    free(results.items);
    return made;
}

static void selection_free(selection *made) {
    for (size_t i = 0; i < made->machines.count; i++)
        view_free(&made->views[made->machines.items[i].items[0]->run->machine_number]);
    free(made->views);
    groups_free(&made->machines);
    groups_free(&made->places);
}

static finding test_in(const selection *results, const claim *claim, const result *place) {
    const claim_scope scope = {group_of(&results->places, place),
                               &results->views[place->run->machine_number]};
    return scope.results.count ? claim->test(&scope) : FINDING(CLAIM_UNTESTED, "nothing is left");
}

static finding test_firmly(const selection *selections, const claim *claim, const result *place) {
    const finding found = test_in(&selections[ALL], claim, place);
    if (found.verdict == CLAIM_UNTESTED)
        return found;
    if (test_in(&selections[WITHOUT_EXCESS], claim, place).evidence != found.evidence)
        return FINDING(CLAIM_INCONCLUSIVE, "%s; but that rests on a rate above the copy ceiling",
                       found.evidence);
    const finding calm = test_in(&selections[WITHOUT_SPIKES], claim, place);
    if (calm.verdict != CLAIM_UNTESTED && calm.verdict != found.verdict)
        return FINDING(CLAIM_INCONCLUSIVE, "%s; but without spikes, %s", found.evidence,
                       calm.evidence);
    return found;
}

static void add_finding(finding_list *findings, const result_set *set, const claim *claim,
                        const result *place, finding found) {
    found.claim = claim;
    found.backend = place ? place->backend : "";
    found.place = place ? joined(result_backend_label(place), " on ", result_processor(place)) : "";
    if (place && results_span_machines(set))
        found.place = interned("%s (%s)", found.place, place->run->machine.host);
    findings->items = array_grow(findings->items, findings->count, sizeof found);
    findings->items[findings->count++] = found;
}

/* `seq` stands in only where nothing parallel ran. */
static void judge_claim(finding_list *findings, const result_set *set, const selection *selections,
                        const study *study, const claim *claim) {
    const group_list *places = &selections[ALL].places;
    bool has_parallel = false;
    for (size_t i = 0; i < places->count; i++)
        has_parallel |= !is_sequential(places->items[i].items[0]);
    const size_t before = findings->count;
    for (size_t i = 0; i < places->count; i++) {
        const result *place = places->items[i].items[0];
        const bool is_gpu = strcmp(place->device_times.type, "gpu") == 0;
        if (is_sequential(place) != has_parallel && claim->where != (is_gpu ? ON_CPUS : ON_GPUS))
            add_finding(findings, set, claim, place, test_firmly(selections, claim, place));
    }
    if (findings->count == before)
        add_finding(findings, set, claim, NULL,
                    places->count ? FINDING(CLAIM_UNTESTED, "these results have none from a %s",
                                            claim->where == ON_GPUS ? "GPU" : "CPU")
                                  : FINDING(CLAIM_UNTESTED, "these results have no %s case",
                                            study->family->name));
}

finding_list claims_judge(const result_view *view, const study *const *studies) {
    finding_list findings = {0};
    for (const study *study; (study = *studies); studies++) {
        if (!study->claims)
            continue;
        const result_list all = results_select(view->timed, study->family, NULL);
        selection selections[SELECTION_COUNT];
        selections[WITHOUT_SPIKES] =
            selection_new(view->set, without_spikes(view, all, study->family));
        selections[WITHOUT_EXCESS] = selection_new(view->set, without_excess(view, all, study));
        selections[ALL] = selection_new(view->set, all);
        for (const claim *claim = study->claims; claim->study; claim++)
            judge_claim(&findings, view->set, selections, study, claim);
        for (size_t i = 0; i < SELECTION_COUNT; i++)
            selection_free(&selections[i]);
    }
    return findings;
}
