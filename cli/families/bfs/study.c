/* The vertex-frontier study's claims. */
#include "cli/families/guides.h"

#include <string.h>

static ratio_mean gain_on(const claim_scope *scope, const char *kind) {
    ratio_mean gain = {0};
    FOR_EACH (item, scope->results) {
        const result *baseline = view_with(scope->view, item, "algo", "bfs-topdown");
        if (baseline && strcmp(item->algo, "bfs-hybrid") == 0 &&
            (!kind || params_is(&item->params, "graph", kind)))
            ratio_add(&gain, item->throughput / baseline->throughput);
    }
    return gain;
}

static finding test_scale_free(const claim_scope *scope) {
    const ratio_mean gain = gain_on(scope, "kron");
    if (!gain.count)
        return FINDING(CLAIM_UNTESTED, "it takes bfs-hybrid and bfs-topdown on Kronecker graphs");
    return FINDING(holds_if(ratio_value(gain) >= 2),
                   "bfs-hybrid is %.1f× as fast as bfs-topdown, over %s", ratio_value(gain),
                   counted(gain.count, "Kronecker graph"));
}

static finding test_overall(const claim_scope *scope) {
    const ratio_mean gain = gain_on(scope, NULL);
    if (gain.count == gain_on(scope, "kron").count)
        return FINDING(CLAIM_UNTESTED,
                       "it takes bfs-hybrid and bfs-topdown on other graphs than Kronecker's too");
    return FINDING(holds_if(ratio_value(gain) >= 1.1),
                   "bfs-hybrid is %.2f× as fast as bfs-topdown, over %s", ratio_value(gain),
                   counted(gain.count, "graph"));
}

const claim bfs_claims[] = {
    {"2–3× the baseline on scale-free graphs",
     "The new search is two to three times as fast as the baseline on scale-free graphs.",
     "the geometric mean over Kronecker graphs is 2× or more, without the time to prepare the "
     "graph",
     "speedup", ON_ANY, test_scale_free},
    {"10% over the baseline on diverse graphs",
     "It is 10% faster than the baseline on diverse graphs.",
     "the geometric mean over all the graphs is 1.1× or more", "speedup", ON_ANY, test_overall},
    {0}};
