/* What a run records, as results/schema.json describes it. Times are in nanoseconds. In a
 * result_set no text is NULL: one that is absent is "". */
#ifndef CLI_MODEL_RESULT_H
#define CLI_MODEL_RESULT_H

#include "cli/base/samples.h"
#include "cli/model/hardware.h"

typedef struct {
    const char *version, *commit, *compiler, *flags;
} build_info;

typedef struct {
    const char *isa, *cache;
    uint64_t reps;                       /* 0 if it went by time */
    double max_time, skip_over, timeout; /* in seconds */
    const char *shape, *warps;           /* if they were forced */
    uint64_t shard, shards;              /* from 1, or both 0 */
    bool counters;
    const char *sweep_hash, *plan_hash, *input_hash;
    const char *profile_file; /* without its folder */
} settings_info;

/* The label that names a run's machine. */
#define MACHINE_LABEL "machine"
/* The key whose values are the runs' profiles, and the label that names one. */
#define PROFILE_KEY "profile"

/* A machine, or a model of CPU, that one or more runs were on. */
typedef struct {
    size_t number;      /* from 0, in the order met */
    const char *name;   /* its label or its CPU, with whatever more makes it unique */
    const char *label;  /* or "" */
    machine_info facts; /* what its runs together say of its CPU */
} identity;

typedef struct {
    text_list command;
    const char *started, *seed;
    settings_info settings;
    build_info build;
    machine_info machine;
    params labels;
    bool is_tuned;  /* it had a profile, even one without settings */
    params profile; /* that profile's settings */

    /* A result_set fills these in. */
    size_t number; /* from 0, in the order met */
    const identity *computer;
    const identity *processor; /* the same on any host, for machines that come and go as in CI */
    uint64_t labels_hash;      /* without the machine's name */
    uint64_t profile_hash;     /* of its settings; 0 without a profile */
    const char *profile_name;  /* its label or its profile_id(), and unique on its machine */
    double start;              /* `started` in seconds; one that cannot be read is the earliest */
    const char *origin;        /* its file */
    const char *json;          /* as it will be written */
} run_info;

typedef enum { CASE_OK, CASE_SKIPPED, CASE_WRONG, CASE_ERROR, CASE_PLANNED } case_status;
extern const char *const status_names[]; /* by case_status, then NULL */

/* A time that is not known is NaN. */
typedef struct {
    const char *shape, *warps; /* of OpenCL kernels */
    double kernel_ns, upload_ns, download_ns, end_to_end_ns, build_ns;
} device_times;

/* What a family records of its own. */
typedef struct {
    const char *name; /* NULL for one row of fields that stand among the result's own */
    bool is_table;    /* otherwise it has one row */
    LIST_OF(params) rows;
} detail;

typedef struct result {
    const char *id, *family, *algo, *backend;
    uint64_t threads;
    device_info device; /* files keep its name, and with a time, its index, type and driver */
    const char *plugin, *library, *plugin_hash;
    params params;
    case_status status;
    const char *reason;
    bool crashed; /* its process died, exited or timed out */

    /* The rest is for CASE_OK. */
    const char *isa;
    const char *cpus;         /* that a threaded case could run on */
    const char *memory_nodes; /* that its input was spread over */
    uint64_t batch;
    sample_list samples;
    summary time;
    double prepare_ns, throughput;
    const char *unit, *note;
    double scratch_bytes;  /* NaN if it is not known */
    bool scratch_measured; /* from the process's growth, and not declared */
    params counters;       /* for each item of the unit */
    LIST_OF(detail) details;
    bool on_device;
    device_times device_times;

    /* A result_set fills these in. */
    const run_info *run;
    uint64_t run_number;
    size_t position;  /* among the set's results */
    uint32_t repeat;  /* how many earlier results have the same machine, device, profile and id */
    uint32_t rerun;   /* and how many of those have the same labels */
    const char *json; /* as it will be written */
} result;

/* Appends a row to the detail of that name. */
void result_add_detail(result *item, const char *name, bool is_table, params row);

/* The detail of that name, or an empty one. */
detail result_detail(const result *item, const char *name);

/* Such as "omp ×2" or "ocl (cpu)", where the word is the device's type. */
const char *result_backend_label(const result *item);

/* The OpenCL device's name, or else the CPU's. */
static inline const char *result_processor(const result *item) {
    return *item->device.name ? item->device.name : item->run->machine.cpu;
}

/* The same, with whatever tells it from others of that name. A device that is a CPU goes by that
 * CPU too, since drivers give several generations one name. */
const char *result_processor_name(const result *item);

static inline bool result_ok(const result *item) {
    return item->status == CASE_OK;
}

/* The rate of the same work done in `ns`. */
static inline double result_rate_at(const result *item, double ns) {
    return item->throughput * item->time.median / ns;
}

/* A single sample says nothing about noise. */
static inline bool result_has_interval(const result *item) {
    return result_ok(item) && (item->samples.count > 1 || item->time.low < item->time.high);
}

/* A median that is uncertain by more than this many percent cannot rank close contenders. */
enum { NOISY_PERCENT = 10 };

static inline bool result_is_noisy(const result *item) {
    return result_ok(item) && 100 * summary_spread(item->time) > NOISY_PERCENT;
}

#endif
