/* The vertex-frontier study's claims. */
#include "cli/families/registry.h"
#include "cli/families/studies.h"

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
                   "bfs-hybrid is %.1f× bfs-topdown over %zu Kronecker graphs, after preprocessing",
                   ratio_value(gain), gain.count);
}

static finding test_overall(const claim_scope *scope) {
    const ratio_mean gain = gain_on(scope, NULL);
    if (gain.count == gain_on(scope, "kron").count)
        return FINDING(CLAIM_UNTESTED,
                       "it takes bfs-hybrid and bfs-topdown on other graphs than Kronecker's too");
    return FINDING(holds_if(ratio_value(gain) >= 1.1),
                   "bfs-hybrid is %.2f× bfs-topdown over all %zu graphs, after preprocessing",
                   ratio_value(gain), gain.count);
}

static const claim claims[] = {
    {"BFS", "At least 2–3× the baseline on scale-free graphs", "bfs-gain-kron", ON_ANY,
     test_scale_free},
    {"BFS", "At least 10% over the baseline on diverse graphs", "bfs-gain", ON_ANY, test_overall},
    {0}};

const study bfs_study = {.family = &bfs_family,
                         .figures = bfs_figures,
                         .claims = claims,
                         .headlines = {{"Vertex-frontier BFS", "bfs-gain"}}};
