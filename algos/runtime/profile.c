#include "algos/runtime/profile.h"

#include "algos/runtime/float_state.h"
#include "algos/runtime/tuning/measured.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cell speaks for jobs within so many doublings of its size and of its segments. */
#define CELL_REACH 2.0

const pb_profile *profile_hold(const pb_profile *profile) {
    if (profile)
        atomic_fetch_add(&((pb_profile *)profile)->holders, 1);
    return profile;
}

void profile_release(const pb_profile *profile) {
    if (profile && atomic_fetch_sub(&((pb_profile *)profile)->holders, 1) == 1)
        free((pb_profile *)profile);
}

const pb_profile_entry *profile_entry(const pb_profile *profile, const char *name) {
    for (size_t i = 0; profile && i < profile->entry_count; i++) {
        if (strcmp(profile->entries[i].name, name) == 0)
            return &profile->entries[i];
    }
    return NULL;
}

tuning device_tuning_of(const char *device, const pb_profile *profile) {
    tuning own = profile ? profile->tuning : *machine_tuning();
    for (const measured_setting *row = measured_settings; row->device; row++) {
        if (strcmp(row->device, device) == 0 && !profile_entry(profile, row->name))
            setting_store(setting_named(row->name), &own, row->value);
    }
    return own;
}

static double doublings_apart(uint64_t a, uint64_t b) {
    return fabs(log2((double)max_size(a, 1) / (double)max_size(b, 1)));
}

static NEVER_INLINE pb_segsort_method nearest_method(const pb_profile *profile, map_backend backend,
                                                     size_t key_bytes, size_t segments) {
    pb_segsort_method method = PB_SEGSORT_AUTO;
    double nearest = INFINITY;
    for (size_t i = 0; i < profile->cell_count; i++) {
        const map_cell *cell = &profile->cells[i];
        const double across =
            cell->backend == backend ? doublings_apart(cell->key_bytes, key_bytes) : INFINITY;
        const double down =
            across <= CELL_REACH ? doublings_apart(cell->segments, segments) : INFINITY;
        if (down <= CELL_REACH && hypot(across, down) < nearest) {
            nearest = hypot(across, down);
            method = cell->method;
        }
    }
    return method;
}

pb_segsort_method profile_method(const pb_profile *profile, map_backend backend, size_t key_bytes,
                                 size_t segments) {
    if (!profile || profile->cell_count == 0)
        return PB_SEGSORT_AUTO;
    const float_state callers = float_state_hold();
    const pb_segsort_method method = nearest_method(profile, backend, key_bytes, segments);
    float_state_restore(&callers);
    return method;
}
