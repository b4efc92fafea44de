#ifndef TESTS_ALGOS_BFS_SETTINGS_H
#define TESTS_ALGOS_BFS_SETTINGS_H

#include <stdint.h>

/* Changes the process's settings for searches, so that small graphs take the steps that are meant
 * for large ones. Seed 0 restores the defaults. */
void vary_bfs_settings(uint64_t seed);

#endif
