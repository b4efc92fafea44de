/* Paired timings of a rival profile against a base. Ratios are logarithms of the rival's time over
 * the base's, so a gain is negative. */
#ifndef CLI_COMMANDS_TUNE_CONTEST_H
#define CLI_COMMANDS_TUNE_CONTEST_H

#include "cli/commands/tune/tuner.h"

/* Less than this counts as no effect, and a change may cost no job more. */
#define LEAST_EFFECT 0.03

typedef struct {
    tuner *tuner;
    const char *base, *rival; /* the profiles' texts */
    const char *name;         /* of the rival, for reporting its failure */
    bool is_hasty;            /* a bout ends with its first pair if that shows no effect */
    bool rival_failed;
    bool is_void; /* the rival has failed, or the time is up */
} contest;

contest contest_new(tuner *tuner, const params *base, const params *rival, const char *name);

typedef struct {
    sample_list ratios, base_ns;
} pairs;

/* Prepares both sides afresh, so that neither keeps a lucky place in memory, and adds two pairs.
 * False if it added none, because the contest is void or the job fails under the base. */
bool contest_bout(contest *contest, job *job, pairs *taken);

/* So many bouts, or fewer if one fails. */
pairs contest_bouts(contest *contest, job *job, size_t bouts);

typedef enum {
    VERDICT_WINS,
    VERDICT_HOLDS, /* it loses less than LEAST_EFFECT, or the job cannot run at all */
    VERDICT_LOSES,
    VERDICT_UNSURE, /* the noise hides the answer, or the contest is void */
} verdict;

/* How soon a rival that seems to hold is let off. */
typedef enum { SCRUTINY_GLANCE, SCRUTINY_FULL, SCRUTINY_FOR_WIN } scrutiny;

/* Goes on with bouts until Wilcoxon's test decides, and leaves its estimate in job->judged. */
verdict contest_judge(contest *contest, job *job, scrutiny wanted);

/* The verdict of the first job on which the rival does not hold, or else VERDICT_HOLDS. It takes
 * first the jobs that have been obstacles before, and then the quickest. */
verdict contest_guard(contest *contest, job_list jobs, job **obstacle);

double expected_bout_ns(const job *job);

/* Whether other programs have held the CPU too much since tuner->waiting was `earlier`. */
bool was_crowded(const tuner *tuner, waiting earlier);

/* The time that is left for the present stage. It is 0 after an interruption. */
double time_left_ns(const tuner *tuner);

#endif
