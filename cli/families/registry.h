/* Every algorithm that a command can name: the built-in ones, and those of plug-ins. */
#ifndef CLI_FAMILIES_REGISTRY_H
#define CLI_FAMILIES_REGISTRY_H

#include "cli/measure/family.h"

extern const family copy_family, crs_family, sort_family, segsort_family, bfs_family;
extern const family *const families[]; /* those, then NULL */

typedef struct {
    contender contender;
    bool by_name_only; /* a peer that was loaded by its name, which its family omits */
} registry_entry;

/* Free the entries. */
typedef struct {
    registry_entry *entries;
    size_t count;
    double timeout; /* in seconds, for loading a plug-in; 0 for none */
} registry;

registry registry_new(void);
bool registry_load(registry *registry, const char *path, pb_error *error);

/* Loads a peer's plug-in, or says how to build it. */
bool registry_load_peer(registry *registry, const peer *peer, pb_error *error);

/* The contenders that an --algo list names, by family and then in the order named. Free the array
 * either way. Nothing may be loaded afterwards. */
bool registry_select(registry *registry, const char *names, const contender ***chosen,
                     size_t *count, pb_error *error);

#endif
