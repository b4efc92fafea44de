#include "cli/report/winners.h"

#include "cli/report/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAMED = 3 };

typedef struct {
    const char *name;
    size_t wins, ties;
    ratio_mean lead;
} tally;

typedef struct {
    layout layout;
    text_list columns; /* the keys that name a point */
    winners answer;
    LIST_OF(tally *) tallies;
    lookup by_name;
    size_t contested, tied, unsure;
    const char *last; /* a sentence on the latest point */
    text_list changes;
} ranking;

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

/* The x axis may be "algo" here, which must stay in the name. */
static const char *name_of(const ranking *ranks, const result *item) {
    layout whole = ranks->layout;
    whole.x = NULL;
    return contender_name(&whole, item);
}

static const char *list_names(text_list names, size_t from) {
    const char *text = "";
    for (size_t i = from; i < names.count && i <= from + MAX_NAMED; i++) {
        const bool is_rest = i == from + MAX_NAMED && i + 1 < names.count;
        text = joined(text, is_rest || i + 1 == names.count ? " and " : "; ",
                      is_rest ? interned("%zu more", names.count - i) : names.items[i]);
    }
    return text;
}

static tally *tally_of(ranking *ranks, const char *name) {
    void **entry = lookup_entry(&ranks->by_name, name);
    if (!*entry)
        APPEND(ranks->tallies, *entry = POOLED((tally){.name = name}));
    return *entry;
}

/* Adds the row of a point whose rivals are sorted by time, and returns those that lead there. */
static text_list rank_point(ranking *ranks, result_list rivals) {
    const result *best = rivals.items[0];
    const result *second = rivals.items[1];
    text_list leaders = {0};
    APPEND(leaders, name_of(ranks, best));
    FOR_EACH (item, rivals) {
        if (item != best && ties_with(item, best))
            APPEND(leaders, name_of(ranks, item));
    }
    const bool is_tie = leaders.count > 1;
    const double lead = second->time.median / best->time.median;
    const char *others = is_tie ? list_names(leaders, 1) : name_of(ranks, second);
    const char *rate = format_rate(best->throughput, best->unit);
    FOR_EACH (key, ranks->columns)
        GRID_CELLS(&ranks->answer.points, result_shown(best, key));
    GRID_ROW(&ranks->answer.points, leaders.items[0], rate, is_tie ? "tie" : format_ratio(lead),
             joined(is_tie ? "with" : "over", " ", others));
    ranks->last = is_tie ? interned("It is a tie: %s, at %s, is not clear of %s.", leaders.items[0],
                                    rate, others)
                         : interned("%s wins, at %s: %s as fast as %s.", leaders.items[0], rate,
                                    format_ratio(lead), others);
    ranks->contested++;
    ranks->tied += is_tie;
    ranks->unsure += !result_has_interval(best) || !result_has_interval(second);
    FOR_EACH (name, leaders) {
        tally *own = tally_of(ranks, name);
        own->ties += is_tie;
        own->wins += !is_tie;
        ratio_add(&own->lead, is_tie ? NAN : lead);
    }
    return leaders;
}

static void note_change(ranking *ranks, const stretch *from, const stretch *to,
                        const result *first) {
    const char *x = ranks->layout.x;
    const char *sweep =
        describe_keys(first, keys_join(ranks->layout.sweep.keys, ranks->layout.runs, NULL));
    APPEND(ranks->changes, interned("%s%s%s winner changes from %s to %s between %s %s and %s.",
                                    *sweep ? "With " : "", sweep, *sweep ? ", the" : "The",
                                    from->leaders.items[0], to->leaders.items[0], x,
                                    result_shown(from->last_win, x), result_shown(first, x)));
}

/* A contender keeps the lead until another is clear of it, so noise makes no crossover. */
static void rank_sweep(ranking *ranks, result_list sweep) {
    const bool is_one_point = is_contender_key(sweep.items[0], ranks->layout.x);
    const group_list points =
        results_group(sweep, is_one_point ? (grouping){0} : ranks->layout.step);
    stretch *stretches = pool_new(points.count, sizeof *stretches);
    const result **firsts = pool_new(points.count, sizeof(result *));
    size_t count = 0;
    FOR_EACH_REF (rivals, points) {
        if (rivals->count < 2)
            continue;
        qsort(rivals->items, rivals->count, sizeof(result *), compare_times);
        const text_list leaders = rank_point(ranks, *rivals);
        const text_list before = count ? stretches[count - 1].leaders : NO_KEYS;
        const text_list staying = WHERE(name, before, keys_have(leaders, name));
        if (!staying.count)
            firsts[count++] = rivals->items[0];
        stretch *now = &stretches[count - 1];
        now->leaders = staying.count ? staying : leaders;
        now->last_win = leaders.count == 1 || !now->has_win ? rivals->items[0] : now->last_win;
        now->has_win |= leaders.count == 1;
    }
    for (size_t i = 1; ranks->layout.is_numeric && i < count; i++)
        note_change(ranks, &stretches[i - 1], &stretches[i], firsts[i]);
}

static int compare_tallies(const void *left, const void *right) {
    const tally *a = *(tally *const *)left;
    const tally *b = *(tally *const *)right;
    if (a->wins != b->wins)
        return a->wins > b->wins ? -1 : 1;
    return a->ties != b->ties ? (a->ties > b->ties ? -1 : 1) : strcmp(a->name, b->name);
}

static void sum_up(ranking *ranks) {
    text_list *sentences = &ranks->answer.sentences;
    qsort(ranks->tallies.items, ranks->tallies.count, sizeof(tally *), compare_tallies);
    if (ranks->contested == 1)
        APPEND(*sentences, ranks->last);
    FOR_EACH (own, ranks->tallies) {
        if (own->wins && ranks->contested > 1)
            APPEND(*sentences,
                   interned("%s wins at %zu of %zu points, by %s%s.", own->name, own->wins,
                            ranks->contested, format_ratio(ratio_value(own->lead)),
                            own->wins > 1 ? " on average" : ""));
    }
    if (ranks->contested > 1 && ranks->tied)
        APPEND(*sentences,
               interned("It is a tie at %zu of %zu points, where the intervals overlap.",
                        ranks->tied, ranks->contested));
    FOR_EACH (change, ranks->changes)
        APPEND(*sentences, change);
    if (ranks->unsure)
        APPEND(*sentences, "A single sample has no interval, so a small lead may be noise.");
}

winners winners_new(const result_view *view, result_list results) {
    const result_list timed = results_select(results, result_ok);
    if (timed.count < 2)
        return (winners){0};
    const bool has_x = view->x && !is_contender_key(timed.items[0], view->x) &&
                       results_having(timed, view->x).count;
    ranking ranks = {.layout = layout_new(timed, has_x ? view->x : NULL)};
    const layout *layout = &ranks.layout;
    const text_list along = varying_keys(timed, KEYS(layout->x));
    ranks.columns = keys_join(keys_join(layout->runs, layout->sweep.keys, NULL), along, "algo");
    FOR_EACH (key, ranks.columns)
        grid_add_title(&ranks.answer.points, CELL_RIGHT, key);
    grid_add_titles(&ranks.answer.points, "winner|>throughput|>lead|next");
    FOR_EACH_REF (sweep, layout_sweeps(layout, timed, true))
        rank_sweep(&ranks, *sweep);
    if (ranks.contested)
        sum_up(&ranks);
    return ranks.answer;
}
