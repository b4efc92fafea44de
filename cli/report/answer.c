#include "cli/report/answer.h"

#include "cli/base/units.h"

enum { MAX_NAMED = 3, NEAR_PERCENT = 10 };

static const char *name_some(text_list names, size_t from) {
    const char *text = "";
    for (size_t i = from; i < names.count && i <= from + MAX_NAMED; i++) {
        const bool is_rest = i == from + MAX_NAMED && i + 1 < names.count;
        text = joined(text, is_rest || i + 1 == names.count ? " and " : "; ",
                      is_rest ? interned("%zu more", names.count - i) : names.items[i]);
    }
    return text;
}

/* Those that tie with the best, or else the second. */
static const char *runners_up(const winners *found, const contest *point) {
    return contest_is_tie(point) ? name_some(point->leaders, 1)
                                 : winners_name(found, point->second);
}

static const char *best_rate(const contest *point) {
    return format_rate(point->best->throughput, point->best->unit);
}

static double automatic_slowdown(const contest *point) {
    return point->automatic->time.median / point->best->time.median;
}

static grid tabulate(const winners *found) {
    grid grid = {0};
    FOR_EACH (key, found->point_keys)
        grid_add_title(&grid, CELL_RIGHT, key);
    grid_add_titles(&grid, "winner|>throughput|>lead|next");
    const contest *first = WHERE(point, found->contests, point.automatic).items;
    if (first)
        grid_add_title(&grid, CELL_RIGHT, joined(first->automatic->algo, " ", "÷ winner"));
    FOR_EACH_REF (point, found->contests) {
        const bool is_tie = contest_is_tie(point);
        FOR_EACH (key, found->point_keys)
            GRID_CELLS(&grid, result_shown(point->best, key));
        GRID_CELLS(&grid, point->leaders.items[0], best_rate(point),
                   is_tie ? "tie" : format_ratio(contest_lead(point)),
                   joined(is_tie ? "with" : "over", " ", runners_up(found, point)));
        if (point->automatic)
            GRID_CELLS(&grid, format_ratio(automatic_slowdown(point)));
        grid_end_row(&grid);
    }
    return grid;
}

static const char *describe_contest(const winners *found, const contest *point) {
    const char *name = point->leaders.items[0];
    if (contest_is_tie(point))
        return interned("It is a tie: %s, at %s, is not clear of %s.", name, best_rate(point),
                        runners_up(found, point));
    return interned("%s wins, at %s: %s as fast as %s.", name, best_rate(point),
                    format_ratio(contest_lead(point)), runners_up(found, point));
}

static void add_standings(text_list *sentences, const winners *found) {
    const size_t total = found->contests.count;
    FOR_EACH (own, found->standings) {
        if (own->wins)
            APPEND(*sentences, interned("%s wins at %zu of %zu points, by %s%s.", own->name,
                                        own->wins, total, format_ratio(ratio_value(own->lead)),
                                        own->wins > 1 ? " on average" : ""));
    }
    const size_t tied = WHERE(point, found->contests, contest_is_tie(&point)).count;
    if (tied)
        APPEND(*sentences,
               interned("It is a tie at %zu of %zu points, where the intervals overlap.", tied,
                        total));
}

static void add_automatic(text_list *sentences, const winners *found) {
    const contest *worst = NULL;
    ratio_mean slowdown = {0};
    size_t near = 0;
    FOR_EACH_REF (point, found->contests) {
        if (!point->automatic)
            continue;
        worst = worst && automatic_slowdown(worst) >= automatic_slowdown(point) ? worst : point;
        ratio_add(&slowdown, automatic_slowdown(point));
        near += 100 * automatic_slowdown(point) <= 100 + NEAR_PERCENT;
    }
    if (!worst)
        return;
    const char *start = interned("%s, the automatic choice, takes %s the winner's time",
                                 worst->automatic->algo, format_ratio(ratio_value(slowdown)));
    if (slowdown.count == 1) {
        APPEND(*sentences, joined(start, "", "."));
        return;
    }
    APPEND(*sentences, interned("%s on average, and is within %d%% of it at %zu of %s.", start,
                                NEAR_PERCENT, near, counted(slowdown.count, "point")));
    APPEND(*sentences, interned("At worst, %s takes %s, with %s.", worst->automatic->algo,
                                format_ratio(automatic_slowdown(worst)),
                                describe_keys(worst->best, found->point_keys)));
}

static const char *describe_change(const layout *layout, const lead_change *change) {
    const char *sweep =
        describe_keys(change->after, keys_join(layout->sweep.keys, layout->runs, NULL));
    return interned("%s winner changes from %s to %s between %s %s and %s.",
                    *sweep ? interned("With %s, the", sweep) : "The", change->from, change->to,
                    layout->x, result_shown(change->before, layout->x),
                    result_shown(change->after, layout->x));
}

static bool lacks_an_interval(const contest *point) {
    return !result_has_interval(point->best) || !result_has_interval(point->second);
}

static text_list sum_up(const winners *found) {
    text_list sentences = {0};
    if (found->contests.count == 1)
        APPEND(sentences, describe_contest(found, found->contests.items));
    else
        add_standings(&sentences, found);
    add_automatic(&sentences, found);
    FOR_EACH_REF (change, found->changes)
        APPEND(sentences, describe_change(&found->layout, change));
    return sentences;
}

static text_list sum_up_each_profile(const result_view *view, result_list results) {
    text_list sentences = {0};
    FOR_EACH (own, results_by_profile(results)) {
        const winners found = winners_new(view, own);
        FOR_EACH (sentence, sum_up(&found))
            APPEND(sentences,
                   interned("Profile %s: %s", own.items[0]->run->profile_name, sentence));
    }
    return sentences;
}

answer answer_new(const result_view *view, result_list results) {
    const winners found = winners_new(view, results);
    answer made = {.points = tabulate(&found),
                   .sentences = results_mix_profiles(results) ? sum_up_each_profile(view, results)
                                                              : sum_up(&found)};
    if (WHERE(point, found.contests, lacks_an_interval(&point)).count)
        APPEND(made.sentences, "A single sample has no interval, so a small lead may be noise.");
    return made;
}
