#include "cli/analysis/ceiling.h"

#include <math.h>

ceiling ceiling_new(const result_view *view, const family_guide *guide) {
    const result_list copies =
        WHERE(item, view->set->all, result_ok(item) && IS_ONE_OF(guide->ceiling, item->algo));
    const grouping rule = {BY_MACHINE | BY_PLACE | BY_PROFILE, KEYS("cache")};
    const result_list sorted =
        copies.count ? results_sorted(copies, size_key(copies.items[0])) : copies;
    return (ceiling){guide, results_group(sorted, rule)};
}

result_list ceiling_copies(const ceiling *ceiling, const result *item) {
    const result_list own = group_of(&ceiling->copies, item);
    if (own.count || !item->run->is_tuned)
        return own;
    run_info defaults = *item->run;
    defaults.profile_hash = 0;
    result like = *item;
    like.run = &defaults;
    return group_of(&ceiling->copies, &like);
}

/* How many doublings more bytes the copy moves than the result must. */
static double excess(const ceiling *ceiling, const result *copy, const result *item) {
    const double work = item->throughput * item->time.median / 1e9;
    return log2(result_size(copy) * ceiling_scale(ceiling, item) / work);
}

/* The next smaller and the next larger copy, each NULL unless it is within a factor of two. */
static void find_neighbours(const ceiling *ceiling, const result *item, const result *near[2]) {
    const result_list copies = ceiling_copies(ceiling, item);
    size_t smaller = 0;
    for (size_t end = copies.count; smaller < end;) {
        const size_t middle = (smaller + end) / 2;
        if (excess(ceiling, copies.items[middle], item) <= 0)
            smaller = middle + 1;
        else
            end = middle;
    }
    for (size_t side = 0; side < 2; side++) {
        const size_t index = smaller + side - 1;
        near[side] = index < copies.count && fabs(excess(ceiling, copies.items[index], item)) <= 1
                         ? copies.items[index]
                         : NULL;
    }
}

double ceiling_share(const ceiling *ceiling, const result *item) {
    const result *near[2];
    find_neighbours(ceiling, item, near);
    const result *copy = near[0] ? near[0] : near[1];
    if (near[0] && near[1] && excess(ceiling, near[1], item) <= -excess(ceiling, near[0], item))
        copy = near[1];
    return copy ? item->throughput / (copy->throughput * ceiling_scale(ceiling, item)) : NAN;
}

bool ceiling_exceeded(const ceiling *ceiling, const result *item) {
    const result *near[2];
    find_neighbours(ceiling, item, near);
    double highest = NAN;
    for (size_t side = 0; side < 2; side++) {
        if (near[side])
            highest = fmax(highest, result_rate_at(near[side], near[side]->time.low) *
                                        ceiling_scale(ceiling, item));
    }
    return result_rate_at(item, item->time.high) > highest;
}
