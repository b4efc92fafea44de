/* The segmented-sort study: its sweep and its claims. */
#include "cli/families/segsort/map.h"

#include "cli/report/claims.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

/* How far a time may move and still count as indifferent is our choice. */
#define INDIFFERENT 1.15
#define STUDY_BEST 47.57
#define STUDY_NEAR 93.58
#define STUDY_MEAN 1.11

const preset segsort_presets[] = {
    {"segsort", "segsort",
     "--counts 32K..2M:4 --segments 1..64K:16 --lengths equal,random --key-bits 12 --max-time 0.05 "
     "--skip-over 0.3",
     true},
    {"segsort-full", "segsort",
     "--counts 32K..128M --segments 1..1M --lengths equal,random --key-bits 12 --max-time 0.2",
     true},
    {0}};

/* Free the items. */
static scenario_list scenarios_at(const venue *venue) {
    result_set own = {.items = array_new(venue->count, sizeof(result)), .count = venue->count};
    for (size_t i = 0; i < venue->count; i++)
        own.items[i] = *venue->results[i];
    const scenario_list list = scenarios_in(&own);
    for (size_t i = 0; i < list.count; i++)
        list.items[i].example = venue->results[list.items[i].example - own.items];
    free(own.items);
    return list;
}

static finding test_no_winner(const venue *venue) {
    const scenario_list list = scenarios_at(venue);
    size_t wins[SEG_STRATEGY_COUNT] = {0};
    for (size_t i = 0; i < list.count; i++)
        wins[list.items[i].best]++;
    char *text = NULL;
    bool sweeps = false;
    for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++) {
        text_append(&text, "%s%s %zu", text ? ", " : "", strategy_names[strategy], wins[strategy]);
        sweeps |= wins[strategy] == list.count;
    }
    const finding found =
        list.count < 2
            ? finding_of(CLAIM_UNTESTED, "it takes several strategies at several points")
            : finding_of(holds_if(!sweeps), "wins in %zu scenarios: %s", list.count, text);
    free(text);
    free(list.items);
    return found;
}

static ratio_mean cost_of_variation(const venue *venue, seg_strategy strategy) {
    ratio_mean cost = {0};
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        const result *equal = result_with(venue->all, item, "lengths", "equal");
        if (equal && equal != item && json_is(item->record, "algo", strategy_names[strategy]) &&
            json_integer(item->params, "segments") > 1)
            ratio_add(&cost, result_time(item).median / result_time(equal).median);
    }
    return cost;
}

static finding test_variation(const venue *venue) {
    const ratio_mean fix = cost_of_variation(venue, SEG_FIX);
    const ratio_mean binned = cost_of_variation(venue, SEG_BINNED);
    if (!fix.count || !binned.count)
        return finding_of(CLAIM_UNTESTED,
                          "it takes seg-fix and seg-binned on equal and on other lengths");
    return finding_of(holds_if(fabs(log(ratio_value(fix))) < log(INDIFFERENT) &&
                               ratio_value(binned) > INDIFFERENT),
                      "with different lengths, seg-fix takes %.2f× its time and seg-binned %.2f×; "
                      "indifferent means within 15%%",
                      ratio_value(fix), ratio_value(binned));
}

/* A map from equal lengths is scored on the others, and the other way round. */
static map_score score_across_laws(scenario_list all) {
    scenario_list halves[2] = {{array_new(all.count, sizeof(scenario)), 0},
                               {array_new(all.count, sizeof(scenario)), 0}};
    for (size_t i = 0; i < all.count; i++) {
        scenario_list *half = &halves[json_is(all.items[i].example->params, "lengths", "equal")];
        half->items[half->count++] = all.items[i];
    }
    map_score total = {0};
    for (size_t i = 0; i < 2; i++) {
        cJSON *map = map_build(halves[i]);
        const map_score score = map_evaluate(map, NULL, halves[1 - i]);
        total = (map_score){total.scenarios + score.scenarios, total.best + score.best,
                            total.near + score.near, total.unmeasured + score.unmeasured,
                            total.total_slowdown + score.total_slowdown};
        cJSON_Delete(map);
    }
    free(halves[0].items);
    free(halves[1].items);
    return total;
}

static finding test_map(const venue *venue) {
    const scenario_list list = scenarios_at(venue);
    const map_score score = score_across_laws(list);
    free(list.items);
    if (score.scenarios == score.unmeasured)
        return finding_of(CLAIM_UNTESTED,
                          "it takes several strategies on equal and on other lengths");
    const double best = 100 * (double)score.best / (double)score.scenarios;
    const double near = 100 * (double)score.near / (double)score.scenarios;
    return finding_of(holds_if(best >= STUDY_BEST && near >= STUDY_NEAR &&
                               map_mean_slowdown(score) <= STUDY_MEAN),
                      "best pick %.1f%%, within 1.5× %.1f%%, mean slowdown %.2f, each law of "
                      "lengths scored by a map from "
                      "the other; the study's one map for seven GPUs had a harder task",
                      best, near, map_mean_slowdown(score));
}

const claim segsort_claims[] = {
    {"Segmented sort", "No strategy wins everywhere", "segsort-s-curves", ON_ANY, test_no_winner},
    {"Segmented sort", "Fix sort is indifferent to length variation, and the binned sort is not",
     "segsort-lengths", ON_ANY, test_variation},
    {"Segmented sort",
     "A map picks the best in 47.57%, is within 1.5× in 93.58%, and is 1.11× slower on average",
     "segsort-map", ON_ANY, test_map},
    {0}};
