/* A family is a problem. It supplies numbered inputs and a check, and every family is timed by the
 * same loop: load an input into a slot, run, check. The harness owns the slots, guards both ends of
 * their buffers, and watches for output that is written late or outside the timer. */
#ifndef CLI_MODEL_FAMILY_H
#define CLI_MODEL_FAMILY_H

#include "cli/model/axis.h"
#include "cli/model/result.h"
#include "cli/plugins/pbench.h"

/* One of the buffers that an implementation is given. */
typedef struct {
    const char *name; /* as in "past the end of the keys" */
    size_t bytes;
    size_t slack; /* further bytes that it may touch */
    size_t gap;   /* guard bytes after those; at least CACHE_LINE */
    bool written; /* by `run` */
    size_t offset;
} slot_buffer;

/* The start of a family's state for one case. */
typedef struct {
    /* The harness sets these. */
    const struct family *family;
    const params *point;
    const pbench_impl *impl;
    const char *processor; /* the name of the device, or else of the CPU */
    LIST_OF(slot_buffer) buffers;
    size_t slot_bytes;
    void *own; /* `own_bytes` for the family's use, from `bind` on */

    /* `describe` sets these. */
    void *problem;      /* the family's struct in pbench.h */
    double work;        /* per repetition, in the family's unit */
    double cost;        /* grows as the running time does, for predicting it */
    size_t input_bytes; /* what `make_input` will allocate */
    size_t own_bytes;
    /* The problem's size if its pointers may change between runs, and otherwise 0. Short
     * repetitions then get a slot each, and are timed back to back. */
    size_t movable_bytes;
    bool uploads_inputs; /* a device needs `upload` to see the next input, and not only `reset` */
    bool traces;         /* it wants one last repetition that is `traced` */

    /* `bind` sets these. `prepare` sees the last input, and timing starts with input 0. */
    size_t inputs;         /* at least two, whose outputs differ wherever the problem allows it */
    size_t untimed_inputs; /* so many of the last ones only keep the others from repeating */
    bool unlike_inputs;    /* their times differ, so a sample is one input, in whole passes */
} instance;

/* Appends a buffer to the slot, on a 64-byte boundary, and returns its offset. */
size_t instance_add_buffer(instance *instance, slot_buffer buffer);

typedef struct {
    uint8_t *slot;
    size_t input;
    bool fresh; /* the slot holds nothing from this case's last repetition */
    bool traced;
    uint32_t threads; /* to share loading and checking, so that data stays in each one's cache */
} repetition;

typedef struct {
    const void *start;
    size_t bytes;
} memory_range;

typedef LIST_OF(memory_range) memory_range_list;

typedef struct {
    const char *algorithm, *plugin;
} peer;

/* A study's sweep. */
typedef struct {
    const char *name, *algorithms;
    const char *options; /* "--name value" pairs, one space apart */
    bool with_peers;
} preset;

/* What a family can do without. Each list may be NULL, and ends with a row of zeros. */
typedef struct {
    const preset *presets;
    const peer *peers;
    const char *set_name; /* a name for `set_members` */
    const char *const *set_members;
    const axis *derived;    /* whole numbers that a point has besides its axes: a key and a kind */
    bool shows_preparation; /* it is a real cost here, so tables have it */
} family_extras;

typedef struct family {
    const char *name, *summary, *unit;
    axis_list axes; /* the first one is the size, which sweeps run along */
    size_t instance_bytes;

    /* Planning, all optional. `read` is called once for each way of reading --input: `typed` has
     * the values that were given for it, and `found` gets those that the file decides. What it
     * returns is kept to the end, and is the other hooks' `file`. `settle` leaves a point out of
     * the sweep by ERROR_CAPACITY. */
    void *(*read)(const char *path, const params *typed, params *found, error_info *error);
    bool (*settle)(params *point, const void *file, error_info *error); /* validates and derives */
    bool (*shrink)(params *point); /* to a smaller pilot; false when it is small already */

    /* Once for each point: the inputs, with references that have themselves been verified. */
    void *(*make_input)(const params *point, void *file, uint64_t seed, error_info *error);
    void (*free_input)(void *input, const void *file);

    /* Optional: lists the input's arrays that implementations read where they lie, not in a slot.
     */
    memory_range_list (*arrays_in_place)(const void *input);

    /* Once for each case. `describe` allocates nothing, and skips the case by ERROR_CAPACITY. */
    bool (*describe)(instance *instance, error_info *error);
    bool (*bind)(instance *instance, void *input, error_info *error);

    /* For each repetition. `load` also poisons the outputs, and points the problem at the slot. */
    void (*load)(instance *instance, const repetition *repetition);
    bool (*check)(const instance *instance, const repetition *repetition, error_info *error);

    /* Optional. `check_input` is for what `run` may only read, and is called after each turn. */
    bool (*check_input)(const instance *instance, const repetition *last, error_info *error);
    bool (*dump)(const instance *instance, const repetition *last, const char *directory,
                 error_info *error);
    void (*record)(const instance *instance, const pbench_job *job, result *result);

    family_extras extras;
    const char *path; /* of the plug-in that brought it, or NULL */
} family;

typedef LIST_OF(const family *) family_list;

/* The built-in families, and then any that plug-ins or result files have brought. The registry in
 * cli/families fills it. */
extern family_list families;
const family *family_named(const char *name); /* or NULL */

/* One algorithm on one back end. A plug-in's hooks are NULL here, since only workers load it. */
typedef struct {
    const family *family;
    pbench_impl impl;
    const char *path, *plugin, *library; /* the plug-in's, or NULL; `plugin` is its file name */
    const char *plugin_hash;
    uint32_t row; /* in the plug-in's list */
    bool is_peer; /* it was loaded by its name, so its family's name does not select it */
} contender;

typedef LIST_OF(const contender *) contender_list;

extern const char *const backend_names[]; /* by pbench_backend, then NULL */

static inline bool backend_is_device(pbench_backend backend) {
    return backend == PBENCH_OCL || backend == PBENCH_CUDA;
}

/* Whether an axis varies for an implementation. */
static inline bool axis_applies(const axis *axis, const pbench_impl *impl) {
    return (impl->flags & axis->flags) == axis->flags;
}

const axis *family_axis(const family *family, const char *option); /* or NULL */
/* The axis or derived number with that key, or NULL. */
const axis *family_key(const family *family, const char *key);
bool family_set_has(const family *family, const char *algorithm);

#endif
