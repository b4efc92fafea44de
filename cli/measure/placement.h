/* Where a case's threads run, and which memory nodes its input lies on. */
#ifndef CLI_MEASURE_PLACEMENT_H
#define CLI_MEASURE_PLACEMENT_H

#include "cli/measure/workspace.h"
#include "cli/model/plan.h"

/* Both are interned lists such as "0-3,8", and are "" for a case on one thread or on a GPU. */
typedef struct {
    uint32_t threads; /* that OpenMP really gives it */
    const char *cpus, *nodes;
} placement;

/* Makes OpenMP give a case the threads that it asks for, whatever the environment says. */
void placement_init(void);

placement placement_of(const planned_case *planned);

/* Spreads a workspace that nothing has touched yet, and the arrays that lie outside it. `*current`
 * is the nodes that those are on, or NULL at first. False if the system does not allow it. */
bool placement_apply(const char *nodes, const workspace *workspace, memory_range_list arrays,
                     const char **current);

#endif
