#include "cli/analysis/winners.h"

#include "cli/analysis/guide.h"

#include <stdlib.h>
#include <string.h>

result_list ranked_rivals(result_list rivals) {
    const result_list methods = WHERE(item, rivals, !result_is_automatic(item));
    return methods.count > 1 && WHERE(item, methods, !*item->plugin).count ? methods : rivals;
}

bool ties_with(const result *item, const result *fastest) {
    return item->time.median == fastest->time.median ||
           (result_has_interval(item) && result_has_interval(fastest) &&
            item->time.low <= fastest->time.high);
}

bool result_leads(const result *item, result_list rivals) {
    const result_list ranked = ranked_rivals(rivals);
    return result_ok(item) && ranked.count > 1 &&
           (ranked.count == rivals.count || !result_is_automatic(item)) &&
           ties_with(item, results_fastest(ranked));
}

static int compare_times(const void *left, const void *right) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    if (a->time.median != b->time.median)
        return a->time.median < b->time.median ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

const char *winners_name(const winners *found, const result *item) {
    layout whole = found->layout;
    whole.x = NULL;
    return contender_name(&whole, item);
}

static contest contest_of(const winners *found, result_list rivals) {
    const result_list ranked = ranked_rivals(rivals);
    qsort(ranked.items, ranked.count, sizeof(result *), compare_times);
    contest point = {ranked.items[0], .second = ranked.items[1]};
    if (ranked.count < rivals.count)
        point.automatic = results_fastest(WHERE(item, rivals, result_is_automatic(item)));
    FOR_EACH (item, ranked) {
        if (ties_with(item, point.best))
            APPEND(point.leaders, winners_name(found, item));
    }
    return point;
}

/* Ties are passed over, so noise makes no change of winner. */
static void rank_sweep(winners *found, result_list sweep) {
    const bool is_one_point = is_contender_key(sweep.items[0], found->layout.x);
    const result *last_win = NULL;
    FOR_EACH (rivals, results_group(sweep, is_one_point ? (grouping){0} : found->layout.step)) {
        if (rivals.count < 2)
            continue;
        const contest point = contest_of(found, rivals);
        APPEND(found->contests, point);
        if (contest_is_tie(&point))
            continue;
        const char *winner = winners_name(found, point.best);
        if (found->layout.is_numeric && last_win && winners_name(found, last_win) != winner)
            APPEND(found->changes,
                   (lead_change){winners_name(found, last_win), winner, last_win, point.best});
        last_win = point.best;
    }
}

static int compare_standings(const void *left, const void *right) {
    const standing *a = *(standing *const *)left;
    const standing *b = *(standing *const *)right;
    if (a->wins != b->wins)
        return a->wins > b->wins ? -1 : 1;
    return a->ties != b->ties ? (a->ties > b->ties ? -1 : 1) : strcmp(a->name, b->name);
}

static void add_standings(winners *found) {
    lookup by_name = {0};
    FOR_EACH_REF (point, found->contests) {
        FOR_EACH (name, point->leaders) {
            void **entry = lookup_entry(&by_name, name);
            if (!*entry)
                APPEND(found->standings, *entry = POOLED((standing){.name = name}));
            standing *own = *entry;
            own->ties += contest_is_tie(point);
            own->wins += !contest_is_tie(point);
            if (!contest_is_tie(point))
                ratio_add(&own->lead, contest_lead(point));
        }
    }
    if (found->standings.count)
        qsort(found->standings.items, found->standings.count, sizeof(standing *),
              compare_standings);
}

winners winners_new(const result_view *view, result_list results) {
    const result_list timed = results_select(results, result_ok);
    if (timed.count < 2)
        return (winners){0};
    const bool has_x = view->x && !is_contender_key(timed.items[0], view->x) &&
                       results_having(timed, view->x).count;
    winners found = {.layout = layout_new(timed, has_x ? view->x : NULL)};
    const layout *layout = &found.layout;
    const text_list along = varying_keys(timed, KEYS(layout->x));
    found.point_keys = keys_join(keys_join(layout->runs, layout->sweep.keys, NULL), along, "algo");
    FOR_EACH_REF (sweep, layout_sweeps(layout, timed, true))
        rank_sweep(&found, *sweep);
    add_standings(&found);
    return found;
}
