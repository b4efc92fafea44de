/* Every family and algorithm that a command can name: the built-in ones, and those of plug-ins. */
#ifndef CLI_FAMILIES_REGISTRY_H
#define CLI_FAMILIES_REGISTRY_H

#include "cli/model/family.h"
#include "cli/model/result_set.h"

extern const family copy_family, crs_family, sort_family, segsort_family, bfs_family;

/* Lists those in `families`, and their guides in `guides`. Call it first. */
void registry_init(void);

/* Adds the families that only these results know of. */
void families_adopt(const result_set *set);

/* All that have been loaded so far. */
contender_list registry_all(void);

/* The timeout is in seconds, or 0 for none. */
bool registry_load(const char *path, double timeout, error_info *error);

/* Loads a peer's plug-in, or says how to build it. */
bool registry_load_peer(const peer *peer, error_info *error);

/* The contenders that an --algo list names, by family and then in the order named. */
bool registry_select(const char *names, contender_list *chosen, error_info *error);

#endif
