#include "cli/commands/tune/review.h"

#include "cli/analysis/paired.h"
#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/decisions.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/status.h"

#include <assert.h>
#include <math.h>

enum { BLAME_BOUTS = 3, GLANCE_BOUTS = 4 /* with the further ones that doubt calls for */ };

typedef LIST_OF(change *) change_list;

/* The latest change of each knob that reaches the job. */
static change_list changes_to(const tuner *tuner, const job *job) {
    change_list found = {0};
    for (size_t i = tuner->changes.count; i-- > 0;) {
        change *next = &tuner->changes.items[i];
        if (!next->is_undone && jobs_have(next->knob->reached, job) &&
            !WHERE(later, found, later->knob == next->knob).count)
            APPEND(found, next);
    }
    return found;
}

/* The change without which the job is fastest. If the time is up, that is the latest. */
static change *culprit(tuner *tuner, job *job) {
    const change_list suspects = changes_to(tuner, job);
    assert(suspects.count > 0);
    change *worst = suspects.items[0];
    double best_ratio = INFINITY;
    FOR_EACH (suspect, suspects.count > 1 ? suspects : (change_list){0}) {
        params without = COPY_OF(tuner->settings);
        knob_turn(suspect->knob, &without, suspect->before);
        contest contest = contest_new(tuner, &without, &tuner->settings, "the changes together");
        const pairs taken = contest_bouts(&contest, job, BLAME_BOUTS);
        const double ratio = taken.ratios.count ? -summarise(&taken.ratios).median : INFINITY;
        worst = ratio < best_ratio ? suspect : worst;
        best_ratio = fmin(best_ratio, ratio);
    }
    return worst;
}

static void take_back(tuner *tuner, change *change, const job *job) {
    status_say(tuner, "took back %s = %s, since %s had become slower", change->knob->name,
               value_text(knob_value(change->knob, &tuner->settings)), job->planned->id);
    apply_value(tuner, change->knob, change->before);
    change->is_undone = true;
    save_profile(tuner, false);
}

/* Those on which the changes have most effect come first, in case the time runs out. */
static job_list unreviewed_jobs(const tuner *tuner) {
    job_list jobs = {0};
    for (size_t round = 0; round < 2; round++) {
        FOR_EACH (next, WHERE(any, tuner->changes, !any.is_undone)) {
            FOR_EACH (job, round == 0 ? next.knob->searched : next.knob->reached) {
                if (!job->is_reviewed && (round == 0 || !job->is_for_cells) &&
                    !jobs_have(jobs, job))
                    APPEND(jobs, job);
            }
        }
    }
    return jobs;
}

/* A full look, if that leaves enough time for a glance at each of the others. */
static scrutiny affordable(const tuner *tuner, job_list jobs) {
    double ns = PAIRED_FIRST_LOOK * expected_bout_ns(jobs.items[0]);
    FOR_EACH (job, jobs)
        ns += GLANCE_BOUTS * expected_bout_ns(job);
    return ns < time_left_ns(tuner) ? SCRUTINY_FULL : SCRUTINY_GLANCE;
}

void review_changes(tuner *tuner, const params *before) {
    /* The table can use these timings, unless the starting profile was dropped. */
    tuner->review_is_table = settings_text(before) == settings_text(&tuner->start);
    tuner->kept_back = tuner->review_is_table ? 0.2 : 0.5;
    if (tuner->changes.count && time_left_ns(tuner) > 0)
        status_step(tuner, "reviewing the changes together");
    for (job_list jobs; time_left_ns(tuner) > 0 && (jobs = unreviewed_jobs(tuner)).count;) {
        job *next = jobs.items[0];
        contest contest = contest_new(tuner, before, &tuner->settings, "the changes together");
        const verdict found = contest_judge(&contest, next, affordable(tuner, jobs));
        next->is_noisy = found == VERDICT_UNSURE;
        if (found == VERDICT_LOSES || contest.rival_failed)
            take_back(tuner, culprit(tuner, next), next);
        else
            next->is_reviewed = !contest.is_void || next->judged.base_ns > 0;
    }
}
