#include "cli/measure/placement.h"

#include "cli/machine/capacity.h"
#include "cli/machine/topology.h"

#include <omp.h>
#include <stdlib.h>

void placement_init(void) {
    omp_set_dynamic(0);
    omp_set_num_threads((int)default_threads());
    unsetenv("OMP_DYNAMIC"); /* for a plug-in that brings another runtime */
    if (omp_get_max_active_levels() == 0) {
        omp_set_max_active_levels(1);
        unsetenv("OMP_MAX_ACTIVE_LEVELS");
    }
}

static const placement *team_placement(uint32_t threads) {
    static lookup known;
    void **entry = lookup_entry(&known, interned("%u", threads));
    if (!*entry) {
        cpu_mask cpus;
        const uint32_t members = team_cpus(threads, &cpus);
        *entry = POOLED((placement){members, cpu_list(&cpus), nodes_near(&cpus)});
    }
    return *entry;
}

placement placement_of(const planned_case *planned) {
    if (planned->device && device_is_cpu(planned->device))
        return (placement){planned->threads, cpu_list(allowed_cpus()), nodes_near(allowed_cpus())};
    return planned->threads > 1 ? *team_placement(planned->threads)
                                : (placement){1, intern(""), intern("")};
}

bool placement_apply(const char *nodes, const workspace *workspace, memory_range_list arrays,
                     const char **current) {
    if (!*nodes_near(allowed_cpus()))
        return true;
    bool ok = !*nodes || spread_pages(workspace->mapping, workspace->mapped_bytes, nodes);
    FOR_EACH (array, nodes == *current ? (memory_range_list){0} : arrays)
        ok = ok && respread_pages(array.start, array.bytes, nodes);
    *current = ok ? nodes : NULL;
    return ok;
}
