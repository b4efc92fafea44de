/* A profile as the library keeps it: one block of memory that never changes. */
#ifndef ALGOS_RUNTIME_PROFILE_H
#define ALGOS_RUNTIME_PROFILE_H

#include "algos/runtime/tuning.h"

#include <stdatomic.h>

typedef enum { MAP_SEQ, MAP_OMP, MAP_OCL } map_backend;

/* The method of the segmented sorts that are nearest to this one. */
typedef struct {
    map_backend backend;
    pb_segsort_method method;
    uint64_t key_bytes, segments; /* from 1 */
} map_cell;

struct pb_profile {
    uint64_t layout; /* the PROFILE_LAYOUT of the library that made it */
    atomic_size_t holders;
    tuning tuning;
    pb_profile_entry *entries;
    map_cell *cells;
    size_t entry_count, cell_count;
};

/* A plug-in may hand the program's profile to another release of the library. This differs between
 * releases whose settings differ in name, place or range. */
uint64_t profile_layout(void);
#define PROFILE_LAYOUT profile_layout()

/* Keeps a profile alive for a plan, whenever its caller frees it. Both accept NULL. */
const pb_profile *profile_hold(const pb_profile *profile);
void profile_release(const pb_profile *profile);

/* The entry of that name, or NULL. */
const pb_profile_entry *profile_entry(const pb_profile *profile, const char *name);

/* The settings on an OpenCL device: the profile's, or else those that were measured on a device of
 * that name, or else the defaults. `profile` may be NULL. */
tuning device_tuning_of(const char *device, const pb_profile *profile);

/* The method in the map's nearest cell. It is PB_SEGSORT_AUTO if no cell is near, or if there is no
 * profile. */
pb_segsort_method profile_method(const pb_profile *profile, map_backend backend, size_t key_bytes,
                                 size_t segments);

#endif
