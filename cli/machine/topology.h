/* The machine's sockets, memory nodes and cores, from hwloc, and which nodes hold a case's input.
 */
#ifndef CLI_MACHINE_TOPOLOGY_H
#define CLI_MACHINE_TOPOLOGY_H

#include "cli/machine/affinity.h"
#include "cli/model/hardware.h"

topology_info describe_topology(void);

/* Sets of CPUs and of nodes are interned lists, such as "0-3,8". */
const char *cpu_list(const cpu_mask *cpus);

/* The nodes nearest to these CPUs. It is "" where there is no choice to make: the machine has one
 * node, or the user has set a policy, as with numactl. */
const char *nodes_near(const cpu_mask *cpus);

/* Has the pages of a range spread evenly over the nodes as they are first touched, or with
 * "", placed near the thread that touches them. False if the system does not allow it. */
bool spread_pages(void *start, size_t bytes, const char *nodes);

/* The same for memory that is in use, and that came from malloc() or buffer_new(). */
bool respread_pages(const void *start, size_t bytes, const char *nodes);

#endif
