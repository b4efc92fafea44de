#include "cli/analysis/winners.h"

#include <stdlib.h>
#include <string.h>

/* Part of a sweep, all along which these contenders won or tied. */
typedef struct {
    text_list leaders;
    const result *last_win; /* or the last tie, if there was no win */
    bool has_win;
} stretch;

bool ties_with(const result *item, const result *fastest) {
    return item->time.median == fastest->time.median ||
           (result_has_interval(item) && result_has_interval(fastest) &&
            item->time.low <= fastest->time.high);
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

/* The rivals must be sorted by time. It returns the leaders. */
static text_list add_contest(winners *found, result_list rivals) {
    contest point = {rivals.items[0], .second = rivals.items[1]};
    FOR_EACH (item, rivals) {
        if (ties_with(item, point.best))
            APPEND(point.leaders, winners_name(found, item));
    }
    APPEND(found->contests, point);
    return point.leaders;
}

/* A contender keeps the lead until another is clear of it, so noise makes no crossover. */
static void rank_sweep(winners *found, result_list sweep) {
    const bool is_one_point = is_contender_key(sweep.items[0], found->layout.x);
    const group_list points =
        results_group(sweep, is_one_point ? (grouping){0} : found->layout.step);
    stretch *stretches = pool_new(points.count, sizeof *stretches);
    const result **firsts = pool_new(points.count, sizeof(result *));
    size_t count = 0;
    FOR_EACH_REF (rivals, points) {
        if (rivals->count < 2)
            continue;
        qsort(rivals->items, rivals->count, sizeof(result *), compare_times);
        const text_list leaders = add_contest(found, *rivals);
        const text_list before = count ? stretches[count - 1].leaders : NO_KEYS;
        const text_list staying = WHERE(name, before, keys_have(leaders, name));
        if (!staying.count)
            firsts[count++] = rivals->items[0];
        stretch *now = &stretches[count - 1];
        now->leaders = staying.count ? staying : leaders;
        now->last_win = leaders.count == 1 || !now->has_win ? rivals->items[0] : now->last_win;
        now->has_win |= leaders.count == 1;
    }
    for (size_t i = 1; found->layout.is_numeric && i < count; i++)
        APPEND(found->changes,
               (lead_change){stretches[i - 1].leaders.items[0], stretches[i].leaders.items[0],
                             stretches[i - 1].last_win, firsts[i]});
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
