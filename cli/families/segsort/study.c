/* The segmented-sort study's claims. */
#include "cli/families/guides.h"
#include "cli/families/segsort/map.h"

#include <math.h>
#include <string.h>

/* How far a time may move and still count as indifferent is our choice. */
#define INDIFFERENT 1.15
#define STUDY_BEST 47.57
#define STUDY_NEAR 93.58
#define STUDY_MEAN 1.11

static finding test_no_winner(const claim_scope *scope) {
    const group_list list = scenarios_in(scope->results);
    result_list wins = {0};
    FOR_EACH_REF (scenario, list)
        APPEND(wins, results_fastest(*scenario));
    if (list.count < 2)
        return FINDING(CLAIM_UNTESTED, "it takes several strategies at several points");
    const group_list winners = results_by(wins, BY_ALGO);
    const char *tally = "";
    FOR_EACH_REF (own, winners)
        tally = joined(tally, ", ", interned("%s %zu", own->items[0]->algo, own->count));
    return FINDING(holds_if(winners.count > 1), "the wins in %zu scenarios are %s", list.count,
                   tally);
}

static ratio_mean cost_of_variation(const claim_scope *scope, const char *strategy) {
    ratio_mean cost = {0};
    FOR_EACH (item, scope->results) {
        const result *equal = view_with(scope->view, item, "lengths", "equal");
        if (equal && strcmp(item->algo, strategy) == 0 &&
            params_integer(&item->params, "segments") > 1)
            ratio_add(&cost, item->time.median / equal->time.median);
    }
    return cost;
}

static finding test_variation(const claim_scope *scope) {
    const ratio_mean fix = cost_of_variation(scope, "seg-fix");
    const ratio_mean binned = cost_of_variation(scope, "seg-binned");
    if (!fix.count || !binned.count)
        return FINDING(CLAIM_UNTESTED,
                       "it takes seg-fix and seg-binned on equal and on other lengths");
    return FINDING(holds_if(fabs(log(ratio_value(fix))) < log(INDIFFERENT) &&
                            ratio_value(binned) > INDIFFERENT),
                   "with different lengths, seg-fix takes %.2f× its time and seg-binned %.2f×",
                   ratio_value(fix), ratio_value(binned));
}

/* A map from equal lengths is scored on the others, and the other way round. */
static map_score score_across_laws(result_list results) {
    result_list halves[2] = {{0}};
    FOR_EACH (item, results)
        APPEND(halves[params_is(&item->params, "lengths", "equal")], item);
    map_score score = {0};
    for (size_t i = 0; i < 2; i++) {
        map_set maps = maps_build(halves[i]);
        maps_evaluate(&maps, halves[1 - i], &score);
    }
    return score;
}

static finding test_map(const claim_scope *scope) {
    const map_score left_out = map_score_left_out(&scope->everywhere, scope->results);
    const bool has_others = left_out.scenarios > left_out.unmeasured;
    const map_score score = has_others ? left_out : score_across_laws(scope->results);
    if (score.scenarios == score.unmeasured)
        return FINDING(
            CLAIM_UNTESTED,
            "it takes several strategies, on several machines or on equal and on other lengths");
    const double best = 100 * (double)score.best / (double)score.scenarios;
    const double near = 100 * (double)score.near / (double)score.scenarios;
    return FINDING(holds_if(best >= STUDY_BEST && near >= STUDY_NEAR &&
                            map_mean_slowdown(score) <= STUDY_MEAN),
                   "best pick %.1f%%, within 1.5× %.1f%%, mean slowdown %.2f, %s", best, near,
                   map_mean_slowdown(score),
                   has_others ? "with this machine left out of the map"
                              : "on lengths that the map has not seen");
}

const claim segsort_claims[] = {
    {"No strategy wins everywhere", "No strategy wins everywhere.",
     "at least two strategies are the fastest somewhere", "s-curves", ON_ANY, test_no_winner},
    {"Only fix sort is indifferent to lengths",
     "Fix sort is indifferent to whether the segments' lengths differ, and the binned sort is not.",
     "on average, seg-fix's time stays within 15%, and seg-binned slows by more", "lengths", ON_ANY,
     test_variation},
    {"A map picks a strategy near the best",
     "A map picks the best strategy in 47.57% of scenarios, is within 1.5× of it in 93.58%, and "
     "takes 1.11× its time on average.",
     "a map reaches all three figures on results that had no part in making it. The study's map "
     "served "
     "seven GPUs, which is harder than serving one machine",
     "map", ON_ANY, test_map},
    {0}};
