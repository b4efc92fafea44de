#include "algos/runtime/profile.h"

#include "algos/runtime/float_state.h"
#include "algos/runtime/tuning/measured.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A cell speaks for jobs within this factor of its size and of its segments. */
enum { CELL_REACH = 4 };

/* FNV-1a. */
static uint64_t hash_bytes(uint64_t hash, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001B3;
    return hash;
}

static uint64_t hash_settings(void) {
    uint64_t hash = sizeof(pb_profile);
    const setting *row = NULL;
    for (size_t i = 0; (row = setting_at(i)); i++) {
        hash = hash_bytes(hash, row->about.name, strlen(row->about.name));
        hash = hash_bytes(hash, &row->offset, sizeof row->offset);
        hash = hash_bytes(hash, &row->about.form, sizeof row->about.form);
        hash = hash_bytes(hash, &row->about.least, sizeof row->about.least);
        hash = hash_bytes(hash, &row->about.most, sizeof row->about.most);
    }
    return hash | 1;
}

uint64_t profile_layout(void) {
    static _Atomic uint64_t known;
    uint64_t layout = atomic_load_explicit(&known, memory_order_relaxed);
    if (!layout) {
        layout = hash_settings();
        atomic_store_explicit(&known, layout, memory_order_relaxed);
    }
    return layout;
}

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

static NEVER_INLINE void store_measured(tuning *own, const char *device,
                                        const pb_profile *profile) {
    for (const measured_setting *row = measured_settings; row->device; row++) {
        if (strcmp(row->device, device) == 0 && !profile_entry(profile, row->name))
            setting_store(setting_named(row->name), own, row->value);
    }
}

tuning device_tuning_of(const char *device, const pb_profile *profile) {
    tuning own = profile ? profile->tuning : *machine_tuning();
    const float_state callers = float_state_hold();
    store_measured(&own, device, profile);
    float_state_restore(&callers);
    return own;
}

/* Neither may be 0. */
static bool are_near(uint64_t a, uint64_t b) {
    return (a - 1) / CELL_REACH < b && (b - 1) / CELL_REACH < a;
}

static NEVER_INLINE pb_segsort_method nearest_method(const pb_profile *profile, map_backend backend,
                                                     size_t key_bytes, size_t segments) {
    pb_segsort_method method = PB_SEGSORT_AUTO;
    double nearest = INFINITY;
    for (size_t i = 0; i < profile->cell_count; i++) {
        const map_cell *cell = &profile->cells[i];
        if (cell->backend != backend || !are_near(cell->key_bytes, key_bytes) ||
            !are_near(cell->segments, segments))
            continue;
        const double across = log2((double)cell->key_bytes / (double)key_bytes);
        const double down = log2((double)cell->segments / (double)segments);
        if (across * across + down * down < nearest) {
            nearest = across * across + down * down;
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
    const pb_segsort_method method =
        nearest_method(profile, backend, max_size(key_bytes, 1), max_size(segments, 1));
    float_state_restore(&callers);
    return method;
}
