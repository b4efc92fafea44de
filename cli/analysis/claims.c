#include "cli/analysis/claims.h"

#include "cli/analysis/outliers.h"

const char *const claim_verdict_names[] = {"cannot be tested here", "holds", "does not hold",
                                           "inconclusive"};

/* Each claim is tested on all the results, and again without those that are in doubt. */
enum { ALL, WITHOUT_SPIKES, WITHOUT_EXCESS };

/* One family's results, or some of them. */
typedef struct {
    result_view view;
    group_list machines;
    group_list places;           /* of the built-in algorithms */
    group_list pools;            /* the same, by back end, type of device and profile alone */
    group_list *pooled_machines; /* for each of those */
} selection;

static selection selection_new(const result_set *set, result_list results) {
    const result_list own = WHERE(item, results, !*item->plugin);
    selection made = {view_new(set, results), results_by(results, BY_MACHINE | BY_PROFILE),
                      results_by(own, BY_MACHINE | BY_PLACE | BY_PROFILE),
                      .pools = results_by(own, BY_BACKEND | BY_DEVICE_TYPE | BY_PROFILE)};
    made.pooled_machines = pool_new(made.pools.count + 1, sizeof(group_list));
    for (size_t i = 0; i < made.pools.count; i++)
        made.pooled_machines[i] = results_by(made.pools.items[i], BY_MACHINE | BY_PROCESSOR);
    return made;
}

static finding test_in(const selection *results, const claim *claim, const result *place) {
    const claim_scope scope = {
        group_of(&results->places, place), group_of(&results->machines, place),
        results->pooled_machines[group_number(&results->pools, place)], &results->view};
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
    if (calm.verdict == CLAIM_UNTESTED)
        return FINDING(CLAIM_INCONCLUSIVE, "%s; but too few rates agree with the sizes beside them",
                       found.evidence);
    if (calm.verdict != found.verdict)
        return FINDING(CLAIM_INCONCLUSIVE,
                       "%s; but without the rates that stray from the sizes beside them, %s",
                       found.evidence, calm.evidence);
    return found;
}

/* `seq` stands in only on a machine where nothing parallel ran. */
static void judge_claim(finding_list *findings, const selection *selections, const study *study,
                        const claim *claim) {
    const group_list places = selections[ALL].places;
    const result_list parallel =
        WHERE(item, selections[ALL].view.timed, !*item->plugin && !runs_on(item, PBENCH_SEQ));
    const group_list machines = results_by(parallel, BY_MACHINE | BY_PROFILE);
    const size_t before = findings->count;
    FOR_EACH_REF (results, places) {
        const result *place = results->items[0];
        const bool is_gpu = device_is_gpu(&place->device);
        const bool has_parallel = group_of(&machines, place).count;
        if (runs_on(place, PBENCH_SEQ) == has_parallel ||
            claim->where == (is_gpu ? ON_CPUS : ON_GPUS))
            continue;
        const finding found = test_firmly(selections, claim, place);
        APPEND(*findings, (finding){found.verdict, found.evidence, study, claim, place});
    }
    const char *missing = claim->where == ON_GPUS ? "these results have none from a GPU"
                                                  : "these results have none from a CPU";
    if (findings->count == before)
        APPEND(*findings, (finding){CLAIM_UNTESTED, missing, study, claim, NULL});
}

finding_list claims_judge(const result_view *view) {
    finding_list findings = {0};
    FOR_EACH (guide, guides) {
        result_list all = WHERE(item, view->timed, guide_of(item) == guide);
        all = results_mix_profiles(all) ? results_sorted(all, PROFILE_KEY) : all;
        if (!all.count || !guide->studies)
            continue;
        const selection selections[] = {
            [ALL] = selection_new(view->set, all),
            [WITHOUT_SPIKES] = selection_new(view->set, without_spikes(view, all, guide->family)),
            [WITHOUT_EXCESS] = selection_new(view->set, without_excess(view, all, guide))};
        for (const study *study = guide->studies; study->name; study++) {
            for (const claim *claim = study->claims; claim->text; claim++)
                judge_claim(&findings, selections, study, claim);
        }
    }
    return findings;
}
