/* The bitonic and the classic-sorts studies' claims. */
#include "cli/families/guides.h"
#include "cli/families/registry.h"

#include <string.h>

/* What counts as "much faster" is our choice. */
#define MUCH_FASTER 2.0

static finding test_bitonic(const claim_scope *scope) {
    ratio_mean speed = {0};
    FOR_EACH (item, scope->results) {
        const result *radix = view_with(scope->view, item, "algo", "radix");
        if (radix && strcmp(item->algo, "bitonic") == 0 &&
            params_is(&item->params, "payload", "keys") &&
            params_integer(&item->params, "count") < MIB)
            ratio_add(&speed, item->throughput / radix->throughput);
    }
    if (!speed.count)
        return FINDING(CLAIM_UNTESTED, "it takes bitonic and radix on fewer than 1M keys");
    return FINDING(holds_if(ratio_value(speed) >= 2), "bitonic is %.2f× as fast as radix, over %s",
                   ratio_value(speed), counted(speed.count, "size"));
}

/* At the largest count that both forms finished; 0 if there is none. */
static double classic_speedup(const claim_scope *scope, const char *name) {
    double speedup = 0;
    size_t largest = 0;
    FOR_EACH (item, scope->results) {
        const result *textbook = view_sequential(scope->view, item);
        if (textbook && strcmp(item->algo, name) == 0 &&
            params_integer(&item->params, "count") > largest) {
            largest = params_integer(&item->params, "count");
            speedup = textbook->time.median / item->time.median;
        }
    }
    return speedup;
}

static finding test_classic(const claim_scope *scope) {
    const char *list = "";
    bool all_much_faster = true;
    for (const char *const *name = sort_family.extras.set_members; *name; name++) {
        const double speedup = classic_speedup(scope, *name);
        if (speedup > 0) {
            list = joined(list, ", ", interned("%s %.1f×", *name, speedup));
            all_much_faster &= speedup >= MUCH_FASTER;
        }
    }
    if (!*list)
        return FINDING(CLAIM_UNTESTED, "it takes a classic sort on seq and in parallel");
    return FINDING(holds_if(all_much_faster), "the speed-ups are %s", list);
}

const claim bitonic_claims[] = {
    {"Bitonic is 2× radix below 1M keys",
     "Bitonic sort is at least twice as fast as radix sort below a million keys.",
     "the geometric mean over those sizes is 2× or more", "bitonic-speedup", ON_ANY, test_bitonic},
    {0}};

const claim classic_claims[] = {
    {"The parallel forms are much faster",
     "The parallel forms of the classic sorts are much faster than the sequential ones.",
     "every one is at least 2× as fast, at the largest size that both forms finish; insertion's "
     "parallel form merges, and so does far less work",
     "classic-speedup", ON_ANY, test_classic},
    {0}};
