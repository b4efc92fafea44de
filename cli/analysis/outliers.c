#include "cli/analysis/outliers.h"

#include <math.h>

/* A cache's edge is a step, with one side level. A spike stands off from both sides by this much.
 */
#define SPIKE_FACTOR 1.25
/* Between sizes that are further apart, there is room for a real peak. */
#define NEIGHBOUR_DOUBLINGS 2

static bool are_neighbours(const axis *size, const result *a, const result *b) {
    const double x = params_number(&a->params, size->key);
    const double y = params_number(&b->params, size->key);
    return fabs(size->kind == AXIS_SCALE ? x - y : log2(x / y)) <= NEIGHBOUR_DOUBLINGS;
}

/* At either end of a series, the trend of the next two sizes stands in for the missing side. A
 * fall there may be a cache's edge, so only a rise counts. */
static bool is_spike(const axis *size, result_list series, size_t index) {
    if (series.count < 3)
        return false;
    const result **run = &series.items[min_size(max_size(index, 1), series.count - 2) - 1];
    double sides[] = {run[0]->throughput, run[2]->throughput};
    const bool at_end = series.items[index] != run[1];
    if (at_end) {
        const double far = series.items[index] == run[0] ? sides[1] : sides[0];
        sides[0] = run[1]->throughput;
        sides[1] = sides[0] * sides[0] / far;
    }
    const double rate = series.items[index]->throughput;
    return are_neighbours(size, run[0], run[1]) && are_neighbours(size, run[1], run[2]) &&
           (rate > SPIKE_FACTOR * fmax(sides[0], sides[1]) ||
            (!at_end && rate * SPIKE_FACTOR < fmin(sides[0], sides[1])));
}

result_list without_spikes(const result_view *view, result_list results, const family *family) {
    bool *spikes = pool_new(view->set->all.count, sizeof *spikes);
    const text_list keys = results.count ? point_keys(results.items[0]) : NO_KEYS;
    const group_list series =
        results_group(results_sorted(results, family->axes.items->key),
                      (grouping){BY_MACHINE | BY_PLACE | BY_ALGO | BY_REPEAT | BY_OPTIONS,
                                 keys_join(keys, NO_KEYS, family->axes.items->key)});
    FOR_EACH_REF (line, series) {
        for (size_t i = 0; i < line->count; i++)
            spikes[line->items[i]->position] = is_spike(family->axes.items, *line, i);
    }
    return WHERE(item, results, !spikes[item->position]);
}

result_list without_excess(const result_view *view, result_list results,
                           const family_guide *guide) {
    const ceiling ceiling = ceiling_new(view, guide);
    return WHERE(item, results, !runs_on(item, PBENCH_OCL) || !ceiling_exceeded(&ceiling, item));
}
