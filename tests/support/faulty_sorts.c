/* Sorts of u32 pairs that each make one of the classic mistakes, and one that makes none. */
#include "pbench.h"

#include <stdlib.h>

enum {
    HONEST,
    UNSORTED,
    LOSES_KEY,
    SWAPS_VALUES,
    REPEATS_VALUE,
    UNSTABLE,
    OVERRUNS,
    SEES_SORTED,
    IGNORES_SEGMENTS
};

static int compare(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void swap(uint64_t *a, uint64_t *b, uint64_t bits) {
    const uint64_t change = (*a ^ *b) & bits;
    *a ^= change;
    *b ^= change;
}

/* The tests give it many equal keys, so that its first two are equal and its ends differ. */
static pbench_status run(pbench_job *job) {
    static uint64_t previous;
    uint64_t *pairs = job->sort->keys;
    const size_t last = job->sort->count - 1;
    uint64_t hash = 0;
    for (size_t i = 0; i <= last; i++) {
        hash = hash * 31 + pairs[i];
        if ((uint32_t)pairs[i] != i)
            return pbench_fail(job, "the input was not restored");
    }
    if (job->variant == SEES_SORTED && hash != previous && previous)
        return pbench_skip(job, "the input rotates");
    previous = job->variant == SEES_SORTED ? hash : 0;
    qsort(pairs, last + 1, sizeof *pairs, compare);
    if (job->variant == UNSORTED || job->variant == SWAPS_VALUES)
        swap(&pairs[0], &pairs[last], job->variant == UNSORTED ? UINT64_MAX : UINT32_MAX);
    if (job->variant == LOSES_KEY)
        pairs[last] |= (uint64_t)UINT32_MAX << 32;
    if (job->variant == REPEATS_VALUE)
        pairs[1] = pairs[0];
    if (job->variant == UNSTABLE)
        swap(&pairs[0], &pairs[1], UINT64_MAX);
    if (job->variant == OVERRUNS)
        pairs[last + 1] = 0;
    return PBENCH_OK;
}

/* It takes pairs apart, and leaves equal keys in the reverse of their order. */
static pbench_status reverse_ties(pbench_job *job) {
    uint32_t *keys = job->sort->keys;
    uint32_t *values = job->sort->values;
    for (size_t next = 1; next < job->sort->count; next++) {
        const uint32_t key = keys[next];
        const uint32_t value = values[next];
        size_t at = next;
        for (; at > 0 && keys[at - 1] >= key; at--) {
            keys[at] = keys[at - 1];
            values[at] = values[at - 1];
        }
        keys[at] = key;
        values[at] = value;
    }
    return PBENCH_OK;
}

#define SORT(title, kind, mistake)                                                                 \
    {                                                                                              \
        .name = (title), .family = (kind), .run = run, .variant = (mistake),                       \
        .flags = PBENCH_PACKED_PAIRS | PBENCH_STABLE                                               \
    }

static const pbench_impl impls[] = {
    SORT("honest", "sort", HONEST),
    SORT("unsorted", "sort", UNSORTED),
    SORT("loses-key", "sort", LOSES_KEY),
    SORT("swaps-values", "sort", SWAPS_VALUES),
    SORT("repeats-value", "sort", REPEATS_VALUE),
    SORT("unstable", "sort", UNSTABLE),
    SORT("overruns", "sort", OVERRUNS),
    SORT("watches-input", "sort", SEES_SORTED),
    SORT("ignores-segments", "segsort", IGNORES_SEGMENTS),
    {.name = "never-stable",
     .family = "sort",
     .run = reverse_ties,
     .flags = PBENCH_STABLE_IF_ASKED},
};
PBENCH_PLUGIN(impls, NULL);
