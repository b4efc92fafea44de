#include "cli/report/result.h"

#include "datasets/support/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const status_names[] = {"ok", "skipped", "wrong", "error", "planned", NULL};

/* The place of the detail with that name, or of the first unused one, or else past the last. */
static size_t detail_index(const result *item, const char *name) {
    const char *pooled = intern(name);
    size_t index = 0;
    while (index < RESULT_MAX_DETAILS && item->details[index].count &&
           item->details[index].name != pooled)
        index++;
    return index;
}

void result_add_detail(result *item, const char *name, bool is_table, params row) {
    const size_t index = detail_index(item, name);
    if (index == RESULT_MAX_DETAILS) {
        params_free(&row);
        return;
    }
    detail *own = &item->details[index];
    *own = (detail){intern(name), is_table, array_grow(own->rows, own->count, sizeof row),
                    own->count + 1};
    own->rows[own->count - 1] = row;
}

detail result_detail(const result *item, const char *name) {
    const size_t index = detail_index(item, name);
    return index < RESULT_MAX_DETAILS ? item->details[index] : (detail){0};
}

void result_free(result *item) {
    for (detail *own = item->details; own < item->details + RESULT_MAX_DETAILS; own++) {
        for (size_t i = 0; i < own->count; i++)
            params_free(&own->rows[i]);
        free(own->rows);
    }
    params_free(&item->params);
    params_free(&item->counters);
    free(item->samples.values);
}

const char *result_backend_label(const result *item) {
    if (strcmp(item->backend, "omp") == 0)
        return interned("omp ×%" PRIu64, item->threads);
    const char *type = item->device_times.type;
    return *type ? interned("%s (%s)", item->backend, type) : item->backend;
}
