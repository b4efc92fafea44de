/* What the rows of sorts and of segmented sorts share: their limit, and their data on a device. */
#ifndef CLI_PLUGINS_BUILTIN_ITEMS_H
#define CLI_PLUGINS_BUILTIN_ITEMS_H

#include "cli/plugins/builtin/device.h"

_Static_assert((int)PB_F32 == PBENCH_F32 && (int)PB_F64 == PBENCH_F64,
               "the two headers number the key types alike");

enum { KEYS, VALUES, OFFSETS };

static inline pbench_status items_accept(pbench_job *job) {
    if (job->sort->count <= PB_SORT_MAX_COUNT && job->sort->segments <= PB_SORT_MAX_COUNT)
        return PBENCH_OK;
    snprintf(job->message, sizeof job->message, "more than the limit of %zu keys or segments",
             PB_SORT_MAX_COUNT);
    return PBENCH_SKIP;
}

static inline pb_options items_options(const pbench_job *job) {
    pb_options options = job_options(job);
    options.order = job->sort->stable ? PB_STABLE : 0;
    return options;
}

/* Of a row with PBENCH_PACKED_PAIRS and PBENCH_STABLE_IF_ASKED. */
static inline pb_layout items_layout(const pbench_sort *sort) {
    return !sort->pairs ? PB_KEYS_ONLY : sort->stable ? PB_PAIRS_APART : PB_PAIRS_PACKED;
}

static inline size_t offsets_bytes(const pbench_sort *sort) {
    return sort->segments ? (sort->segments + 1) * sizeof(uint64_t) : 0;
}

static inline size_t items_device_bytes(const pbench_job *job) {
    const pbench_sort *sort = job->sort;
    const size_t item_bytes = sort->key_bytes + sort->pairs * sizeof(uint32_t);
    return device_bytes(job, sort->count * item_bytes + offsets_bytes(sort));
}

static inline pbench_status items_ready(pbench_job *job, pb_status status, pb_cl_plan *plan) {
    const pbench_sort *sort = job->sort;
    const uint32_t input = ON_UPLOAD | ON_RESET;
    const buffer_request requests[DEVICE_MAX_BUFFERS] = {
        [KEYS] = {sort->keys, sort->count * sort->key_bytes, input | ON_DOWNLOAD},
        [VALUES] = {sort->values, sort->count * sizeof(uint32_t), input | ON_DOWNLOAD},
        [OFFSETS] = {sort->segments ? sort->offsets : NULL, offsets_bytes(sort), input},
    };
    return device_ready(job, status, plan, requests);
}

#endif
