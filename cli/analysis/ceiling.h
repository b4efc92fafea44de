/* The bandwidth ceiling: how fast a job could go if it only moved its bytes, as a copy does. */
#ifndef CLI_ANALYSIS_CEILING_H
#define CLI_ANALYSIS_CEILING_H

#include "cli/analysis/guide.h"
#include "cli/analysis/view.h"

typedef struct {
    const family_guide *guide;
    group_list copies; /* for each machine, place, profile and state of the caches, by size */
} ceiling;

/* It has no copies if the guide names no ceiling. */
ceiling ceiling_new(const result_view *view, const family_guide *guide);

/* The copies that a result is held against: its own profile's, or else those with the defaults. */
result_list ceiling_copies(const ceiling *ceiling, const result *item);

/* The result's share of the ceiling, going by the copy that moves the most similar number of bytes;
 * NaN if none is within a factor of two. */
double ceiling_share(const ceiling *ceiling, const result *item);

/* Whether the result is faster than the copies on either side of it, beyond their intervals. */
bool ceiling_exceeded(const ceiling *ceiling, const result *item);

/* A copy moves two bytes for each of its own. This scales its size and rate to the result's. */
static inline double ceiling_scale(const ceiling *ceiling, const result *item) {
    return 2 / ceiling->guide->traffic(&item->params);
}

#endif
