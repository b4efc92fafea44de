#include "cli/families/segsort/scenarios.h"

#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>

scenario_list scenarios_in(const result_set *set) {
    scenario_list list = {array_new(set->count, sizeof(scenario)), 0};
    lookup known = {0};
    for (const result *item = set->items; item < set->items + set->count; item++) {
        const seg_strategy strategy =
            (seg_strategy)json_choice(item->record, "algo", strategy_names);
        if (!result_ok(item) || !json_is(item->record, "algo", strategy_names[strategy]))
            continue;
        char *key = result_contest(item);
        void **slot = lookup_slot(&known, key);
        free(key);
        if (!*slot) {
            *slot = &list.items[list.count];
            list.items[list.count++] = (scenario){item, {NAN, NAN, NAN, NAN, NAN}, strategy};
        }
        scenario *found = *slot;
        found->ns[strategy] = result_time(item).median;
        if (found->ns[strategy] < found->ns[found->best])
            found->best = strategy;
    }
    lookup_free(&known, NULL);

    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++) {
        size_t timed = 0;
        for (seg_strategy strategy = 0; strategy < SEG_STRATEGY_COUNT; strategy++)
            timed += isnan(list.items[i].ns[strategy]) ? 0 : 1;
        if (timed > 1)
            list.items[kept++] = list.items[i];
    }
    list.count = kept;
    return list;
}

const char *scenario_device(const scenario *scenario) {
    const result *item = scenario->example;
    return json_get(item->record, "device") ? json_text(item->record, "device")
                                            : json_text(json_get(item->run, "machine"), "cpu");
}
