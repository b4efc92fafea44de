/* Who wins at each point and by how much, and where the winner changes. */
#ifndef CLI_ANALYSIS_WINNERS_H
#define CLI_ANALYSIS_WINNERS_H

#include "cli/analysis/layout.h"

/* A point at which at least two contenders have a time. An automatic choice would only tie with the
 * method that it picks, so it stands apart. */
typedef struct {
    const result *best, *second;
    const result *automatic; /* its fastest, or NULL */
    text_list leaders;       /* the best one's name, and then the names of those that tie with it */
} contest;

/* How one contender fared over all the points. */
typedef struct {
    const char *name;
    size_t wins, ties;
    ratio_mean lead; /* over the second, where it won */
} standing;

typedef struct {
    const char *from, *to;
    const result *before, *after; /* the two clear wins between which it happens */
} lead_change;

typedef struct {
    layout layout;
    text_list point_keys; /* those that tell the points apart */
    LIST_OF(contest) contests;
    LIST_OF(standing *) standings; /* the most wins first */
    LIST_OF(lead_change) changes;
} winners;

/* For the results of one family on one machine. */
winners winners_new(const result_view *view, result_list results);

/* One point's rivals without the automatic choice, if there are methods enough to rank without it.
 */
result_list ranked_rivals(result_list rivals);

/* Whether a result is the fastest of its rivals, or their intervals overlap. */
bool ties_with(const result *item, const result *fastest);

/* Whether it is the fastest of its ranked rivals, or ties with that one. They include itself. */
bool result_leads(const result *item, result_list rivals);

static inline bool contest_is_tie(const contest *point) {
    return point->leaders.count > 1;
}

static inline double contest_lead(const contest *point) {
    return point->second->time.median / point->best->time.median;
}

/* The whole name, even where the algorithm or the back end runs along x. */
const char *winners_name(const winners *found, const result *item);

#endif
