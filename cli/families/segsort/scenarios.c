#include "cli/families/segsort/scenarios.h"

#include "cli/report/group.h"
#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void scenarios_add(scenario_list *list, scenario item) {
    list->items = array_grow(list->items, list->count, sizeof item);
    list->items[list->count++] = item;
}

/* SEG_STRATEGY_COUNT for any other algorithm. */
static seg_strategy strategy_of(const result *item) {
    seg_strategy strategy = 0;
    while (strategy < SEG_STRATEGY_COUNT && strcmp(item->algo, strategy_names[strategy]) != 0)
        strategy++;
    return strategy;
}

static bool is_timed_strategy(const result *item) {
    return result_ok(item) && strategy_of(item) < SEG_STRATEGY_COUNT;
}

static scenario scenario_of(result_list rivals) {
    const result *best = rivals.items[0];
    FOR_EACH_RESULT (item, rivals)
        best = item->time.median < best->time.median ? item : best;
    scenario made = {.example = rivals.items[0], .best = strategy_of(best)};
    for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++)
        made.slowdowns[strategy] = NAN;
    FOR_EACH_RESULT (item, rivals)
        made.slowdowns[strategy_of(item)] = item->time.median / best->time.median;
    return made;
}

scenario_list scenarios_in(result_list results) {
    const result_list timed = results_select(results, NULL, is_timed_strategy);
    group_list inputs = results_group(timed, (grouping){.by = BY_RIVALS});
    scenario_list list = {0};
    for (size_t i = 0; i < inputs.count; i++) {
        if (inputs.items[i].count > 1)
            scenarios_add(&list, scenario_of(inputs.items[i]));
    }
    groups_free(&inputs);
    free(timed.items);
    return list;
}
