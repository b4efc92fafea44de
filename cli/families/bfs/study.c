/* The vertex-frontier study: its sweep and its claims. */
#include "cli/families/bfs/bfs.h"

#include "cli/report/claims.h"

const preset bfs_presets[] = {
    {"bfs", "bfs", "--graph kron,uniform,grid --scales 14..18:2 --roots 16 --max-time 0.1", true},
    {"bfs-full", "bfs", "--graph kron,uniform,grid --scales 14..22", true},
    {0}};

static ratio_mean gain_on(const venue *venue, const char *kind) {
    ratio_mean gain = {0};
    for (size_t i = 0; i < venue->count; i++) {
        const result *item = venue->results[i];
        const result *baseline = result_with(venue->all, item, "algo", "bfs-topdown");
        if (baseline && json_is(item->record, "algo", "bfs-hybrid") &&
            (!kind || json_is(item->params, "graph", kind)))
            ratio_add(&gain, result_throughput(item) / result_throughput(baseline));
    }
    return gain;
}

static finding test_scale_free(const venue *venue) {
    const ratio_mean gain = gain_on(venue, "kron");
    if (!gain.count)
        return finding_of(CLAIM_UNTESTED,
                          "it takes bfs-hybrid and bfs-topdown on Kronecker graphs");
    return finding_of(
        holds_if(ratio_value(gain) >= 2),
        "bfs-hybrid is %.1f× bfs-topdown over %zu Kronecker graphs, after preprocessing",
        ratio_value(gain), gain.count);
}

static finding test_overall(const venue *venue) {
    const ratio_mean gain = gain_on(venue, NULL);
    if (gain.count == gain_on(venue, "kron").count)
        return finding_of(
            CLAIM_UNTESTED,
            "it takes bfs-hybrid and bfs-topdown on other graphs than Kronecker's too");
    return finding_of(holds_if(ratio_value(gain) >= 1.1),
                      "bfs-hybrid is %.2f× bfs-topdown over all %zu graphs, after preprocessing",
                      ratio_value(gain), gain.count);
}

const claim bfs_claims[] = {
    {"BFS", "At least 2–3× the baseline on scale-free graphs", "bfs-gain-kron", ON_ANY,
     test_scale_free},
    {"BFS", "At least 10% over the baseline on diverse graphs", "bfs-gain", ON_ANY, test_overall},
    {0}};
