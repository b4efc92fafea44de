/* Which cases `pbench tune` times. */
#ifndef CLI_COMMANDS_TUNE_JOBS_H
#define CLI_COMMANDS_TUNE_JOBS_H

#include "cli/commands/tune/tuner.h"

bool has_area(const tuner *tuner, const family *family, pbench_backend backend);
contender_list contenders_of(const area *area, text_list algorithms);

/* A team of one is the sequential code, so it is timed only if nothing else would be. */
bool is_worth_timing(const tuner *tuner, const planned_case *planned);

/* The cases of a sweep that are worth timing. `typed` has the family's options. */
bool plan_cases(const tuner *tuner, contender_list contenders, params typed, plan *cases,
                error_info *error);

/* Adds a job to the area, unless it has one of that id already. */
job *add_job(tuner *tuner, area *area, const planned_case *seen, const planned_case *unseen);

/* The area's jobs for these options of `pbench run`, which it adds unless it has them already.
 * Sizes are multiplied by `scale`, and further on a GPU. */
job_list area_add_jobs(tuner *tuner, area *area, const char *options, double scale);

/* The same, but they are only for confirming: no search or table gets them. */
job_list unseen_jobs(tuner *tuner, const area *area, const char *options);

/* The algorithm that such options name. */
const char *algorithm_in(const char *options);

#endif
