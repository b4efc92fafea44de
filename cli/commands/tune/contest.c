#include "cli/commands/tune/contest.h"

#include "cli/analysis/paired.h"
#include "cli/commands/tune/profile_file.h"
#include "cli/commands/tune/status.h"
#include "datasets/support/clock.h"

#include <math.h>
#include <stdlib.h>

/* A rival gets this long for a lap and its builds, and so many times the base's slowest lap. */
#define HOST_PATIENCE_NS 3e9
#define DEVICE_PATIENCE_NS 15e9
#define PATIENCE_LAPS 10
/* No one lap may use up more of the budget than this. */
#define RIVAL_SHARE 0.25
#define BASE_SHARE 0.5
/* The last review and the table may take this much of the budget, or twice as much of a short one.
 */
#define CLOSING_SHARE 0.2
#define SHORT_CLOSING_NS 10e9
#define ENDING_NS 150e6
#define FIRST_BOUT_NS 150e6 /* a guess, with making the input */
enum { CLOSING_BOUTS = 6 };

/* The loss that a rival must be shown to stay under, and the most that noise may hide at last. */
#define MOST_LOSS 0.05
#define MOST_HIDDEN_LOSS 0.10
#define BLATANT_LOSS 0.15
#define HOPELESS_LOSS 0.7
#define MOST_WAITING 0.12
enum { GLANCE = 4 };

double expected_bout_ns(const job *job) {
    return job->bouts ? job->bout_ns : FIRST_BOUT_NS;
}

static double closing_ns(const tuner *tuner) {
    double ns = 0;
    FOR_EACH (area, tuner->areas) {
        const size_t bouts = area->changes || area->was_reset ? CLOSING_BOUTS : 0;
        FOR_EACH (job, area->jobs)
            ns += job->is_for_cells ? 0 : (double)(bouts + !job->bouts) * expected_bout_ns(job);
    }
    const double share_ns = CLOSING_SHARE * tuner->budget_ns;
    return fmin(ns + share_ns / 8, fmax(share_ns, fmin(2 * share_ns, SHORT_CLOSING_NS)));
}

static double budget_left_ns(const tuner *tuner) {
    return tuner->budget_ns - ENDING_NS - clock_ns_since(tuner->started);
}

double time_left_ns(const tuner *tuner) {
    if (tuner->watch.signals.interruption)
        return 0;
    return fmax(budget_left_ns(tuner) - tuner->kept_back * closing_ns(tuner), 0);
}

bool was_crowded(const tuner *tuner, waiting earlier) {
    return tuner->waiting.shares - earlier.shares >
           MOST_WAITING * (double)(tuner->waiting.laps - earlier.laps);
}

contest contest_new(tuner *tuner, const params *base, const params *rival, const char *name) {
    return (contest){tuner, settings_text(base), settings_text(rival), .name = name};
}

static double patience_ns(const tuner *tuner, const job *job, bool is_rival) {
    const double least = job->planned->device ? DEVICE_PATIENCE_NS : HOST_PATIENCE_NS;
    if (!is_rival)
        return fmax(BASE_SHARE * tuner->budget_ns, least);
    return fmin(least, RIVAL_SHARE * tuner->budget_ns) + PATIENCE_LAPS * job->slowest_lap_ns;
}

static void note_failure(contest *contest, job *job, bool is_rival, const error_info *cause) {
    tuner *tuner = contest->tuner;
    const char *what = cause->kind == ERROR_WRONG ? "wrong output: " : "";
    const char *line = interned("%s: %s%s", job->planned->id, what, cause->message);
    if (is_rival) {
        contest->is_void = contest->rival_failed = true;
        APPEND(tuner->dropped, interned("%s, on %s", contest->name, line));
        status_warn("dropped %s, on %s", contest->name, line);
        return;
    }
    job->has_failed = true;
    status_warn("left out %s", line);
    if (cause->kind != ERROR_CAPACITY && tuner->failure.kind != ERROR_WRONG)
        error_set(&tuner->failure, cause->kind == ERROR_WRONG ? ERROR_WRONG : ERROR_MACHINE, "%s",
                  line);
}

static lap_report take_lap(contest *contest, job *job, bool is_rival, bool afresh) {
    tuner *tuner = contest->tuner;
    contest->is_void |= time_left_ns(tuner) == 0;
    if (contest->is_void || job->has_failed)
        return (lap_report){0};
    const uint64_t start = clock_ns();
    const lap_report lap =
        stopwatch_lap(&tuner->watch, (lap_order){job->planned, job->seed, is_rival, afresh, 0},
                      is_rival ? contest->rival : contest->base,
                      fmin(patience_ns(tuner, job, is_rival), budget_left_ns(tuner)) / 1e9);
    /* A driver's threads, or too large a team, make the worker wait for itself. */
    if (lap.ok && !job->planned->device && job->planned->threads <= tuner->cpus)
        tuner->waiting =
            (waiting){tuner->waiting.shares + lap.waited_share, tuner->waiting.laps + 1};
    if (lap.ok && !is_rival)
        job->slowest_lap_ns = fmax(job->slowest_lap_ns, clock_ns_since(start));
    if (!lap.ok && (tuner->watch.signals.interruption || budget_left_ns(tuner) <= 0))
        contest->is_void = true;
    else if (!lap.ok)
        note_failure(contest, job, is_rival, &lap.error);
    status_tick(tuner);
    return lap;
}

/* The sides take turns to go first, within a bout and from one to the next. */
bool contest_bout(contest *contest, job *job, pairs *taken) {
    const uint64_t start = clock_ns();
    const size_t earlier = taken->ratios.count;
    for (size_t pair = 0; pair < 2; pair++) {
        const bool rival_leads = (job->bouts + pair) % 2;
        lap_report laps[2];
        laps[rival_leads] = take_lap(contest, job, rival_leads, pair == 0);
        laps[!rival_leads] = take_lap(contest, job, !rival_leads, false);
        if (!laps[0].ok || !laps[1].ok)
            return false;
        const double ratio = log(laps[1].ns / laps[0].ns);
        APPEND(taken->ratios, ratio);
        APPEND(taken->base_ns, laps[0].ns);
        if ((contest->is_hasty && fabs(ratio) < LEAST_EFFECT / 2) ||
            (ratio > HOPELESS_LOSS && job->bouts && clock_ns_since(start) > 4 * job->bout_ns))
            break;
    }
    const double ns = clock_ns_since(start) * (taken->ratios.count - earlier == 1 ? 1.5 : 1);
    job->bout_ns = job->bouts++ ? fmin(job->bout_ns, ns) : ns;
    if (contest->base == settings_text(&contest->tuner->settings))
        job->ns = summarise(&taken->base_ns).median;
    return true;
}

pairs contest_bouts(contest *contest, job *job, size_t bouts) {
    pairs taken = {0};
    while (bouts > 0 && contest_bout(contest, job, &taken))
        bouts--;
    return taken;
}

/* Below seven pairs the test has no bounds, so only pairs that all agree can decide. */
static bool glance(const sample_list *ratios, scrutiny wanted, verdict *found) {
    const summary range = summarise(ratios);
    *found = range.low > BLATANT_LOSS ? VERDICT_LOSES : VERDICT_HOLDS;
    return *found == VERDICT_LOSES ||
           (wanted == SCRUTINY_GLANCE && range.high < MOST_LOSS && range.median < LEAST_EFFECT / 2);
}

static bool look(const sample_list *ratios, scrutiny wanted, verdict *found) {
    const summary shift = paired_estimate(ratios);
    const bool is_last = ratios->count >= PAIRED_LAST_LOOK;
    const bool may_win = shift.median < -LEAST_EFFECT;
    const bool holds =
        shift.median < LEAST_EFFECT && shift.high < (is_last ? MOST_HIDDEN_LOSS : MOST_LOSS);
    *found = shift.median > LEAST_EFFECT && shift.low > 0 ? VERDICT_LOSES
             : may_win && shift.high < 0                  ? VERDICT_WINS
             : holds                                      ? VERDICT_HOLDS
                                                          : VERDICT_UNSURE;
    const bool awaits_win = *found == VERDICT_HOLDS && wanted == SCRUTINY_FOR_WIN && may_win;
    return is_last || (*found != VERDICT_UNSURE && !awaits_win);
}

static verdict take_series(contest *contest, job *job, scrutiny wanted) {
    static const size_t looks[] = {GLANCE, PAIRED_FIRST_LOOK, PAIRED_LAST_LOOK / 2,
                                   PAIRED_LAST_LOOK};
    pairs taken = {0};
    verdict found = VERDICT_UNSURE;
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        while (taken.ratios.count < looks[i]) {
            if (!contest_bout(contest, job, &taken))
                return contest->is_void ? VERDICT_UNSURE : VERDICT_HOLDS;
        }
        const sample_list ratios = {taken.ratios.items, looks[i]};
        job->judged = (__typeof__(job->judged)){paired_estimate(&ratios).median,
                                                summarise(&taken.base_ns).median};
        if ((i == 0 ? glance : look)(&ratios, wanted, &found))
            break;
    }
    return found;
}

/* Among dozens of jobs, one will look a little slower by chance. So as in the gate, a small loss
 * counts only if a fresh series shows it again. */
verdict contest_judge(contest *contest, job *job, scrutiny wanted) {
    job->judged = (__typeof__(job->judged)){0};
    verdict found = take_series(contest, job, wanted);
    if (found > VERDICT_HOLDS && !contest->is_void && job->judged.ratio < MOST_HIDDEN_LOSS)
        found = take_series(contest, job, wanted == SCRUTINY_GLANCE ? SCRUTINY_FULL : wanted);
    job->vetoes += found == VERDICT_LOSES;
    return found;
}

static int compare_guards(const void *a, const void *b) {
    const job *x = *(job *const *)a;
    const job *y = *(job *const *)b;
    if (x->vetoes != y->vetoes)
        return x->vetoes > y->vetoes ? -1 : 1;
    return (expected_bout_ns(x) > expected_bout_ns(y)) -
           (expected_bout_ns(x) < expected_bout_ns(y));
}

verdict contest_guard(contest *contest, job_list jobs, job **obstacle) {
    const job_list ordered = COPY_OF(jobs);
    if (ordered.count)
        qsort(ordered.items, ordered.count, sizeof(job *), compare_guards);
    FOR_EACH (job, ordered) {
        const verdict found = contest_judge(contest, job, SCRUTINY_GLANCE);
        *obstacle = job;
        if (found > VERDICT_HOLDS)
            return found;
    }
    return VERDICT_HOLDS;
}
