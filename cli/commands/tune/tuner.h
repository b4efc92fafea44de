/* The state of `pbench tune`, which all its parts share.
 *
 * An area is a family on a back end. Its jobs are the cases that matter, and its knobs the settings
 * that are tried on them. A contest times a rival profile against a base. */
#ifndef CLI_COMMANDS_TUNE_TUNER_H
#define CLI_COMMANDS_TUNE_TUNER_H

#include "cli/commands/setup.h"
#include "cli/measure/stopwatch.h"

typedef struct job {
    const planned_case *planned;
    uint64_t seed;
    struct job *unseen; /* the same work on an input that the search never uses */
    bool is_for_cells;  /* it is there only to choose the method of seg-auto */
    bool has_failed;
    size_t bouts;
    double bout_ns, slowest_lap_ns;
    double ns;     /* of a repetition under the present settings, or 0 if that is not known */
    size_t vetoes; /* how many changes it has stopped */
    struct {
        double ratio, base_ns;
    } judged;         /* what contest_judge() last found */
    bool is_reviewed; /* under the present settings */
    bool is_noisy;    /* the review could not decide */
} job;

typedef LIST_OF(job *) job_list;

typedef struct {
    const char *name;
    const pb_setting *setting; /* NULL for a cell of seg-auto's map */
    param usual;               /* the default; a cell's has no key, as the profile leaves it out */
    text_list methods;         /* that a cell may take */
    job_list searched;         /* the jobs that show its effect */
    job_list reached;          /* all that it can change */
    job_list guards;           /* unseen jobs on which a change must not lose */
    bool matters;              /* some value has moved a job */
    size_t changes_seen;       /* of its area, when it was last tried */
} knob;

typedef LIST_OF(knob *) knob_list;

typedef struct {
    const family *family;
    pbench_backend backend;
    uint32_t reach;    /* one PB_ON_ bit */
    bool has_own_jobs; /* the user's, and not those of the table of settings */
    job_list jobs;
    job_list guards; /* unseen jobs of further kinds */
    knob_list knobs; /* those that matter most first */

    size_t pass, next_knob, changes, changes_before_pass;
    size_t noisy_probes;
    double spent_ns;
    bool is_quiet, is_done, was_reset;
} area;

typedef LIST_OF(area *) area_list;

typedef struct {
    const knob *knob;
    param before;
    bool is_undone;
} change;

/* Sums over the laps on the host. */
typedef struct {
    double shares; /* of their time, in which other programs had the CPU */
    size_t laps;
} waiting;

typedef struct {
    sweep_setup setup;
    const device_info *device; /* or NULL */
    size_t cpus;
    area_list areas;

    /* What the profile says now, and what it said at the start. */
    params settings, start;
    const char *cpu_line, *device_line, *command_line;
    LIST_OF(change) changes; /* that the search has kept */
    output output;
    error_info unsaved; /* why the last save failed, if it did */

    stopwatch watch;
    uint64_t started;
    double budget_ns;
    double kept_back;     /* the share of the time for closing that the present stage must leave */
    bool review_is_table; /* the review compares with the start, as the table does */
    bool quiet;

    size_t tried, unsure; /* candidates, and those that noise left undecided */
    waiting waiting;
    text_list dropped;  /* a line for each candidate that failed */
    error_info failure; /* the worst of a job under the base, if any */
} tuner;

static inline bool jobs_have(job_list jobs, const job *wanted) {
    FOR_EACH (job, jobs) {
        if (job == wanted)
            return true;
    }
    return false;
}

/* The knob's value, which has no key if the profile leaves it out. */
static inline param knob_value(const knob *knob, const params *settings) {
    const param *value = params_find(settings, knob->name);
    return value ? *value : (param){0};
}

static inline void knob_turn(const knob *knob, params *settings, param value) {
    if (value.key)
        params_set(settings, value);
    else
        params_remove(settings, knob->name);
}

static inline bool is_too_noisy(const area *area) {
    return area->noisy_probes > 0 && !area->is_quiet;
}

static inline const char *area_name(const area *area) {
    return interned("%s on %s", area->family->name, backend_names[area->backend]);
}

#endif
