/* The bitonic and the classic-sorts studies: their sweeps and their claims. */
#include "cli/families/sort/sort.h"

#include "cli/report/claims.h"
#include "datasets/support/text.h"

#include <stdlib.h>

/* What counts as "much faster" is our choice. */
#define MUCH_FASTER 2.0

const preset sort_presets[] = {
    {"bitonic", "bitonic,radix,radix-lsd", "--counts 1K..8M --payload keys,pairs --max-time 0.08",
     true},
    {"bitonic-full", "bitonic,radix,radix-lsd", "--counts 1K..64M --payload keys,pairs", true},
    {"classic", "classic", "--counts 1K..1M:4 --max-time 0.1 --skip-over 0.6", false},
    {"classic-full", "classic", "--counts 1K..16M", false},
    {0}};

static finding test_bitonic(const venue *venue) {
    ratio_mean speed = {0};
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        const result *radix = result_with(venue->all, item, "algo", "radix");
        if (radix && json_is(item->record, "algo", "bitonic") &&
            json_is(item->params, "payload", "keys") && json_integer(item->params, "count") < MIB)
            ratio_add(&speed, result_throughput(item) / result_throughput(radix));
    }
    if (!speed.count)
        return finding_of(CLAIM_UNTESTED, "it takes bitonic and radix on fewer than 1M keys");
    return finding_of(holds_if(ratio_value(speed) >= 2),
                      "bitonic is %.2f× as fast as radix, over %zu points", ratio_value(speed),
                      speed.count);
}

/* At the largest count that both forms finished; 0 if there is none. */
static double classic_speedup(const venue *venue, const char *name) {
    double speedup = 0;
    size_t largest = 0;
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        const result *textbook = result_sequential(venue->all, item);
        if (textbook && textbook != item && json_is(item->record, "algo", name) &&
            json_integer(item->params, "count") > largest) {
            largest = json_integer(item->params, "count");
            speedup = result_time(textbook).median / result_time(item).median;
        }
    }
    return speedup;
}

static finding test_classic(const venue *venue) {
    char *list = NULL;
    bool all_much_faster = true;
    for (const char *const *name = sort_family.set_members; *name; name++) {
        const double speedup = classic_speedup(venue, *name);
        if (speedup > 0) {
            text_append(&list, "%s%s %.1f×", list ? ", " : "", *name, speedup);
            all_much_faster &= speedup >= MUCH_FASTER;
        }
    }
    const finding found =
        list ? finding_of(holds_if(all_much_faster),
                          "%s, each at its largest count; much means 2× for every one", list)
             : finding_of(CLAIM_UNTESTED, "it takes a classic sort on seq and in parallel");
    free(list);
    return found;
}

const claim sort_claims[] = {{"Bitonic", "Bitonic sort is 2× radix sort below 1M keys",
                              "sort-crossover", ON_ANY, test_bitonic},
                             {"Classic sorts", "The parallel forms are much faster",
                              "sort-classic-speedup", ON_ANY, test_classic},
                             {0}};
