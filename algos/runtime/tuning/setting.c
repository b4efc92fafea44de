#include "algos/runtime/tuning/setting.h"

#include <string.h>

static const setting *const tables[] = {
    copy_settings,     crs_settings,     sort_settings,     segsort_settings,     bfs_settings,
    ocl_copy_settings, ocl_crs_settings, ocl_sort_settings, ocl_segsort_settings, ocl_bfs_settings};

#define FOR_EACH_SETTING(row)                                                                      \
    for (size_t table = 0; table < COUNT_OF(tables); table++)                                      \
        for (const setting *(row) = tables[table]; (row)->about.name; (row)++)

const setting *setting_at(size_t index) {
    FOR_EACH_SETTING (row) {
        if (index-- == 0)
            return row;
    }
    return NULL;
}

const setting *setting_named(const char *name) {
    FOR_EACH_SETTING (row) {
        if (strcmp(row->about.name, name) == 0)
            return row;
    }
    return NULL;
}

double setting_value(const setting *row, const tuning *tuning) {
    const void *place = (const uint8_t *)tuning + row->offset;
    return row->about.form == PB_SETTING_REAL ? (double)*(const float *)place
                                              : (double)*(const size_t *)place;
}

void setting_store(const setting *row, tuning *tuning, double value) {
    void *place = (uint8_t *)tuning + row->offset;
    const bool is_real = row->about.form == PB_SETTING_REAL;
    ASSERT(row->bytes == (is_real ? sizeof(float) : sizeof(size_t)));
    if (is_real)
        *(float *)place = (float)value;
    else
        *(size_t *)place = (size_t)value;
}

static double default_of(const setting *row, const cache_sizes *caches) {
    if (!row->rule)
        return row->usual;
    return (double)min_size(max_size(row->rule(caches), (size_t)row->about.least),
                            (size_t)row->about.most);
}

void settings_reset(tuning *tuning) {
    FOR_EACH_SETTING (row)
        setting_store(row, tuning, default_of(row, &tuning->caches));
}
