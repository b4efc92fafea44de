#include "cli/model/family.h"

#include <string.h>

const char *const backend_names[] = {"seq", "omp", "ocl", "cuda", NULL};

family_list families;

const family *family_named(const char *name) {
    FOR_EACH (family, families) {
        if (strcmp(family->name, name) == 0)
            return family;
    }
    return NULL;
}

size_t instance_add_buffer(instance *instance, slot_buffer buffer) {
    buffer.offset = instance->slot_bytes;
    instance->slot_bytes +=
        round_up(buffer.bytes + buffer.slack + max_size(buffer.gap, CACHE_LINE), CACHE_LINE);
    APPEND(instance->buffers, buffer);
    return buffer.offset;
}

const axis *family_axis(const family *family, const char *option) {
    FOR_EACH_REF (axis, family->axes) {
        if (strcmp(axis->option, option) == 0)
            return axis;
    }
    return NULL;
}

const axis *family_key(const family *family, const char *key) {
    FOR_EACH_REF (axis, family->axes) {
        if (strcmp(axis->key, key) == 0)
            return axis;
    }
    for (const axis *number = family->extras.derived; number && number->key; number++) {
        if (strcmp(number->key, key) == 0)
            return number;
    }
    return NULL;
}

bool family_set_has(const family *family, const char *algorithm) {
    const char *const *members = family->extras.set_members;
    return members && members[name_index(algorithm, members)];
}
