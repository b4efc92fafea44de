#include "cli/commands/tune/schedule.h"

#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/decisions.h"
#include "cli/commands/tune/review.h"
#include "cli/commands/tune/search.h"
#include "cli/commands/tune/status.h"
#include "datasets/support/clock.h"

#include <math.h>

/* An area is too noisy while two timings of the same profile usually differ by more than this. */
#define MOST_NOISE 0.20
#define PROBE_PAUSE_NS 1e9
/* An area's share of the time, against one on the host. No GPU has had its settings fitted, few
 * programs run OpenCL on a CPU, and a second pass finds less than a first. */
#define GPU_WEIGHT 4.0
#define CPU_DEVICE_WEIGHT 0.5
#define LATER_PASS_WEIGHT 0.25
enum { PROBED_JOBS = 3, PROBE_BOUTS = 2, MOST_PROBES = 4, MOST_PASSES = 4, MOST_CONFIRMATIONS = 2 };

static void probe_noise(tuner *tuner, area *area) {
    status_step(tuner, interned("%s: measuring the noise", area_name(area)));
    if (area->noisy_probes)
        clock_sleep(fmin(PROBE_PAUSE_NS, time_left_ns(tuner)));
    contest contest = contest_new(tuner, &tuner->settings, &tuner->settings, "a repeated timing");
    sample_list gaps = {0};
    const waiting earlier = tuner->waiting;
    FOR_EACH (job, ((job_list){area->jobs.items, min_size(area->jobs.count, PROBED_JOBS)})) {
        const pairs taken = contest_bouts(&contest, job, PROBE_BOUTS);
        FOR_EACH (ratio, taken.ratios)
            APPEND(gaps, fabs(ratio));
    }
    area->is_quiet = !(summarise(&gaps).median > MOST_NOISE) && !was_crowded(tuner, earlier);
    area->noisy_probes += !area->is_quiet;
    area->is_done = !area->is_quiet && area->noisy_probes == MOST_PROBES;
}

static void tune_knob(tuner *tuner, area *area, knob *knob) {
    status_step(tuner, interned("%s: %s", area_name(area), knob->name));
    const params finalists = search_knob(tuner, knob, area->pass > 0);
    for (size_t i = 0; i < min_size(finalists.count, MOST_CONFIRMATIONS); i++) {
        if (time_left_ns(tuner) > 0 && keep_if_confirmed(tuner, knob, finalists.items[i])) {
            area->changes++;
            break;
        }
    }
    knob->changes_seen = area->changes;
}

/* The second pass refines the knobs that matter, and a change elsewhere may wake any knob. */
static bool is_due(const area *area, const knob *knob) {
    return knob->searched.count && (area->pass == 0 || (area->pass == 1 && knob->matters) ||
                                    knob->changes_seen < area->changes);
}

static void take_step(tuner *tuner, area *area) {
    if (!area->is_quiet) {
        probe_noise(tuner, area);
        return;
    }
    knob *knob = area->knobs.items[area->next_knob];
    if (is_due(area, knob))
        tune_knob(tuner, area, knob);
    if (time_left_ns(tuner) == 0 || ++area->next_knob < area->knobs.count)
        return;
    area->is_done = (area->pass > 0 && area->changes == area->changes_before_pass) ||
                    area->pass + 1 == MOST_PASSES;
    area->pass++;
    area->next_knob = 0;
    area->changes_before_pass = area->changes;
}

static double claim_of(const tuner *tuner, const area *area) {
    const double weight = area->backend != PBENCH_OCL    ? 1
                          : device_is_cpu(tuner->device) ? CPU_DEVICE_WEIGHT
                                                         : GPU_WEIGHT;
    return weight * (area->pass ? LATER_PASS_WEIGHT : 1) / (1 + area->spent_ns);
}

static area *next_area(const tuner *tuner) {
    area *next = NULL;
    FOR_EACH (area, WHERE(any, tuner->areas, !any->is_done))
        next = !next || claim_of(tuner, area) > claim_of(tuner, next) ? area : next;
    return next;
}

void tune_areas(tuner *tuner) {
    tuner->kept_back = 1;
    FOR_EACH (area, tuner->areas) {
        area->is_done = !area->jobs.count || !area->knobs.count;
        judge_start(tuner, area);
    }
    const params before = COPY_OF(tuner->settings);
    for (area *next = NULL; time_left_ns(tuner) > 0 && (next = next_area(tuner));) {
        const uint64_t start = clock_ns();
        take_step(tuner, next);
        next->spent_ns += clock_ns_since(start);
    }
    FOR_EACH (area, WHERE(any, tuner->areas, is_too_noisy(any)))
        reset_area(tuner, area);
    review_changes(tuner, &before);
}
