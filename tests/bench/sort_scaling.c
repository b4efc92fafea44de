/* Bounds the hybrid sort's speed-up, as critical_path.h explains. */
#include "datasets/keys.h"
#include "tests/bench/critical_path.h"

#include <pbench/algos.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 24 };

static double bound(uint32_t *keys, key_distribution distribution, uint32_t threads) {
    path_times times = {0};
    pb_sort_plan *plan = NULL;
    if (pb_sort_plan_new(PB_U32, PB_KEYS_ONLY, COUNT, &(pb_options){.threads = threads}, &plan))
        abort();
    void *workspace = pb_workspace_new(pb_sort_workspace(plan));
    for (uint32_t repetition = 0; repetition < REPETITIONS; repetition++) {
        keys_generate(keys, COUNT, PB_U32, distribution, 0, 1);
        critical_path_begin();
        if (pb_sort_run(plan, keys, NULL, COUNT, workspace, pb_sort_workspace(plan)))
            abort();
        times = critical_path_end(repetition);
        for (size_t i = 1; i < COUNT; i++) {
            if (keys[i - 1] > keys[i])
                abort();
        }
    }
    free(workspace);
    pb_sort_plan_free(plan);
    return times.total / times.critical;
}

int main(void) {
    const key_distribution distributions[] = {DIST_UNIFORM, DIST_ZIPF_HASHED, DIST_EXPONENTIAL,
                                              DIST_FEW_HASHED, DIST_MOSTLY_ZERO};
    uint32_t *keys = pb_workspace_new(COUNT * sizeof *keys);
    if (!keys)
        return 1;
    puts("\n| Speed-up bound of `radix`, 16M u32 keys | 32 threads | 64 threads |\n|---|---|---|");
    for (size_t i = 0; i < sizeof distributions / sizeof *distributions; i++) {
        const double fewer = bound(keys, distributions[i], MAX_THREADS / 2);
        printf("| `%s` | %.1f | %.1f |\n", distribution_names[distributions[i]], fewer,
               bound(keys, distributions[i], MAX_THREADS));
    }
    free(keys);
    return 0;
}
