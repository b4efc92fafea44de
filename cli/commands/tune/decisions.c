#include "cli/commands/tune/decisions.h"

#include "cli/base/units.h"
#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/status.h"

#include <math.h>

void apply_value(tuner *tuner, const knob *knob, param value) {
    knob_turn(knob, &tuner->settings, value);
    FOR_EACH (job, knob->reached) {
        job->ns = 0;
        job->is_reviewed = false;
    }
}

/* ---- The starting profile ---- */

static knob_list turned_knobs(const tuner *tuner, const area *area) {
    return WHERE(knob, area->knobs, values_differ(knob_value(knob, &tuner->settings), knob->usual));
}

void reset_area(tuner *tuner, area *area) {
    FOR_EACH (knob, turned_knobs(tuner, area)) {
        apply_value(tuner, knob, knob->usual);
        area->was_reset = true;
    }
    save_profile(tuner, false);
}

void judge_start(tuner *tuner, area *area) {
    params defaults = COPY_OF(tuner->settings);
    job_list jobs = {0};
    FOR_EACH (knob, turned_knobs(tuner, area)) {
        knob_turn(knob, &defaults, knob->usual);
        FOR_EACH (job, knob->guards) {
            if (!jobs_have(jobs, job))
                APPEND(jobs, job);
        }
    }
    if (!jobs.count)
        return;
    status_step(tuner, interned("%s: the starting profile", area_name(area)));
    contest contest = contest_new(tuner, &defaults, &tuner->settings, "the starting profile");
    job *obstacle = NULL;
    const verdict found = contest_guard(&contest, jobs, &obstacle);
    if (found == VERDICT_HOLDS || (contest.is_void && !contest.rival_failed))
        return;
    status_say(tuner, "%s starts from the defaults, since the starting profile %s on %s",
               area_name(area),
               found == VERDICT_LOSES ? "loses to them"
               : contest.is_void      ? "fails"
                                      : "cannot be told from them in this noise",
               obstacle->planned->id);
    reset_area(tuner, area);
}

/* ---- Changes ---- */

static const char *objection(const contest *contest, verdict found, const job *obstacle) {
    if (contest->is_void)
        return contest->rival_failed ? "it failed" : "tuning ends before it is decided";
    if (found <= VERDICT_HOLDS)
        return "it does not win on fresh inputs";
    return interned("%s on %s", found == VERDICT_LOSES ? "it loses" : "the noise is too great",
                    obstacle->planned->id);
}

/* It must win on one of the knob's own jobs, gain on them together, and hold on every other. */
static bool confirm(tuner *tuner, const knob *knob, param value, double *best_ratio) {
    params rival = COPY_OF(tuner->settings);
    knob_turn(knob, &rival, value);
    const char *name = interned("%s = %s", knob->name, value_text(value));
    status_step(tuner, interned("confirming %s", name));
    contest contest = contest_new(tuner, &tuner->settings, &rival, name);
    const waiting earlier = tuner->waiting;
    job_list others = knob->guards;
    job *latest = NULL;
    verdict found = VERDICT_HOLDS;
    double total = 0;
    *best_ratio = 0;
    for (size_t i = 0; i < knob->searched.count && found <= VERDICT_HOLDS; i++) {
        latest = knob->searched.items[i]->unseen;
        found =
            contest_judge(&contest, latest, *best_ratio < 0 ? SCRUTINY_GLANCE : SCRUTINY_FOR_WIN);
        const double ratio = latest->judged.ratio;
        total += ratio;
        *best_ratio = found == VERDICT_WINS || *best_ratio < 0 ? fmin(*best_ratio, ratio) : 0;
        others = WHERE(job, others, job != latest);
    }
    const bool wins = found <= VERDICT_HOLDS && *best_ratio < 0 && total < -LEAST_EFFECT;
    const bool holds = wins && (found = contest_guard(&contest, others, &latest)) == VERDICT_HOLDS;
    if (holds && !was_crowded(tuner, earlier))
        return true;
    tuner->unsure += holds || (found == VERDICT_UNSURE && !contest.is_void);
    status_say(tuner, "not kept: %s",
               holds ? "other programs held the CPU" : objection(&contest, found, latest));
    return false;
}

bool keep_if_confirmed(tuner *tuner, const knob *knob, param value) {
    const param before = knob_value(knob, &tuner->settings);
    double ratio = 0;
    if (!confirm(tuner, knob, value, &ratio))
        return false;
    apply_value(tuner, knob, value);
    APPEND(tuner->changes, (change){knob, before, false});
    save_profile(tuner, false);
    status_say(tuner, "kept %s = %s, which was %s: up to %s as fast", knob->name, value_text(value),
               value_text(before), format_ratio(exp(-ratio)));
    return true;
}
