/* What the harness needs to know about a problem. Each family in cli/families fills this in. */
#ifndef CLI_MEASURE_FAMILY_H
#define CLI_MEASURE_FAMILY_H

#include "cli/measure/axis.h"
#include "cli/plugins/pbench.h"

#include <string.h>

/* The start of a family's own state for one case. */
typedef struct {
    const void *problem; /* the family's struct in pbench.h */
    double work;         /* per repetition, in the family's unit */
    double cost;         /* grows as the running time does, for predicting it */
    size_t input_bytes;  /* the input, held once per point */
    size_t shared_bytes; /* work buffers, which cases that take turns share */
    size_t own_bytes;    /* what the check keeps for this case */
    /* For work that uses up its input: how many inputs the work buffers hold at once. Otherwise 0.
     */
    size_t slots;
    /* For work that comes in unlike items, such as roots: how many there are once it is bound. Each
     * sample is then one item, and every one is checked. Otherwise 0. */
    size_t items;
    const char *refusal; /* why no implementation can be given this point, or NULL */
} instance;

/* Where inputs come from: the file if there is one, and otherwise the seed. */
typedef struct {
    const char *path;
    uint64_t seed;
} input_source;

typedef struct {
    const char *algorithm, *plugin;
} peer;

/* A study's sweep. */
typedef struct {
    const char *name, *algorithms;
    const char *options; /* "--name value" pairs, one space apart */
    bool with_peers;
} preset;

typedef struct family {
    const char *name, *summary, *unit;
    bool shows_preparation; /* it is a real cost here, so tables have it */
    const axis *axes;       /* the first one is the size, which sweeps run along */
    size_t axis_count;
    const peer *peers;
    size_t peer_count;

    const char *set_name; /* optional: a name for the NULL-terminated `set_members` */
    const char *const *set_members;

    /* Optional: advises an implementation before it accepts a case. `device` may be NULL. */
    bool (*advise)(instance *instance, const pbench_impl *impl, const pbench_job *job,
                   const char *device, pb_error *error);

    /* Planning. All but `shrink` are optional. */
    bool (*inspect_file)(const char *path, cJSON *params, pb_error *error); /* for each point */
    bool (*check_options)(const cJSON *typed, pb_error *error); /* option name -> text */
    bool (*finish_params)(cJSON *params, pb_error *error);      /* validates and derives */
    bool (*shrink)(cJSON *params); /* to a smaller pilot; false when it is small already */

    /* One input per point. */
    void *(*make_input)(const cJSON *params, const input_source *source, pb_error *error);
    void (*free_input)(void *input);

    /* One instance per case. `describe` allocates nothing large. */
    instance *(*describe)(const cJSON *params, const pbench_impl *impl);
    bool (*bind)(instance *instance, const void *input, uint8_t *shared, pb_error *error);
    void (*stage)(instance *instance); /* lays the input out in the shared buffers */
    void (*reset)(instance *instance); /* without `slots`: poisons the outputs */
    /* With `slots`: `load` puts one of the rotating inputs in a slot, and `select` points the
     * problem at a slot. The check sees input 0, in the selected slot. */
    void (*load)(instance *instance, size_t slot, size_t input);
    void (*select)(instance *instance, size_t slot);
    /* With `items`: `load` poses one of them, in slot 0, and `trace` asks the next run for details.
     */
    void (*trace)(instance *instance);
    bool (*check)(const instance *instance, pb_error *error);
    bool (*dump)(const instance *instance, const char *directory, pb_error *error);
    void (*record)(const instance *instance, cJSON *record); /* optional: adds its own fields */
    void (*free_instance)(instance *instance);

    const preset *presets; /* optional; ends with a row of zeros */
} family;

/* One algorithm on one back end, built in or from a plug-in. */
typedef struct {
    const family *family;
    pbench_impl impl;
    const char *plugin, *library; /* NULL when built in */
} contender;

extern const char *const backend_names[]; /* by pbench_backend, then NULL */

static inline bool backend_is_device(pbench_backend backend) {
    return backend == PBENCH_OCL || backend == PBENCH_CUDA;
}

/* Whether an axis varies for an implementation. */
static inline bool axis_applies(const axis *axis, const pbench_impl *impl) {
    return (impl->flags & axis->flags) == axis->flags;
}

static inline bool family_set_has(const family *family, const char *algorithm) {
    for (const char *const *member = family->set_members; member && *member; member++) {
        if (strcmp(*member, algorithm) == 0)
            return true;
    }
    return false;
}

#endif
