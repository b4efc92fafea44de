#include "cli/model/result.h"

#include <inttypes.h>
#include <string.h>

const char *const status_names[] = {"ok", "skipped", "wrong", "error", "planned", NULL};

/* Further ones are left out, which keeps the work on any file linear. */
enum { MAX_DETAILS = 6 };

static detail *find_detail(const result *item, const char *name) {
    FOR_EACH_REF (own, item->details) {
        if (own->name == intern(name))
            return own;
    }
    return NULL;
}

void result_add_detail(result *item, const char *name, bool is_table, params row) {
    if (!find_detail(item, name) && item->details.count < MAX_DETAILS)
        APPEND(item->details, (detail){intern(name), .is_table = is_table});
    detail *own = find_detail(item, name);
    if (own)
        APPEND(own->rows, row);
}

detail result_detail(const result *item, const char *name) {
    const detail *own = find_detail(item, name);
    return own ? *own : (detail){0};
}

const char *result_backend_label(const result *item) {
    if (strcmp(item->backend, "omp") == 0)
        return interned("omp ×%" PRIu64, item->threads);
    const char *type = item->device.type;
    return *type ? interned("%s (%s)", item->backend, type) : item->backend;
}

const char *result_processor_name(const result *item) {
    const identity *cpu = item->run->processor;
    if (!*item->device.name)
        return cpu->name;
    const bool is_plain = device_is_gpu(&item->device) ? !*cpu->label : cpu->name == cpu->facts.cpu;
    return is_plain ? item->device.name : interned("%s in %s", item->device.name, cpu->name);
}
