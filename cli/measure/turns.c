#include "cli/measure/turns.h"

#include "cli/machine/capacity.h"
#include "cli/measure/check.h"
#include "cli/measure/probes.h"
#include "cli/measure/repeat.h"
#include "datasets/support/clock.h"

#include <math.h>

enum {
    /* More turns spread drift better, but each one stages the input and warms up again. */
    TURNS_PER_BUDGET = 12,
    TURNS_WITH_REPS = 5,
    SAMPLES_PER_TURN = 10,
    /* Samples within one turn are alike, so a tight interval means little before this many. */
    MIN_TURNS = 4,
    MIN_SAMPLES = 3,
    /* Unlike inputs spread by nature, so further passes over them stop at this many samples. */
    ENOUGH_UNLIKE_SAMPLES = 128,
};

/* The median's interval is tight at plus or minus this fraction. */
#define TIGHT_SPREAD 0.015
/* A sample is long enough to even out the clock, and short enough that most miss interrupts. */
#define MIN_SAMPLE_NS 50e3
#define MAX_SAMPLE_NS 2e6
/* A repetition this long has outlasted any cache that another case's turn left cold. */
#define SELF_WARMING_NS 20e6
/* Counts are steady once they cover this long. */
#define COUNTING_NS 20e6
/* Beyond this, a first launch was slow for its own sake. */
#define LONGEST_COMPILATION_NS 3e9

static size_t timed_inputs(const instance *instance) {
    return instance->inputs - instance->untimed_inputs;
}

/* Samples come in multiples of this. */
static size_t pass_length(const trial *trial) {
    return trial->instance->unlike_inputs ? timed_inputs(trial->instance) : 1;
}

/* Whether its budget has room for another turn, or another pass over unlike inputs. */
static bool has_time(const trial *trial) {
    const size_t taken = trial->samples.count;
    if (taken < MIN_SAMPLES)
        return true;
    const bool unlike = trial->instance->unlike_inputs;
    const double next_ns =
        unlike ? trial->spent_ns * (double)pass_length(trial) / (double)taken : trial->last_turn_ns;
    return trial->spent_ns + next_ns < trial->group->settings->chosen.max_time * 1e9 &&
           (!unlike || taken < ENOUGH_UNLIKE_SAMPLES);
}

bool turns_settled(const trial *trials, size_t count) {
    for (const trial *trial = trials; trial < trials + count; trial++) {
        if (trial_running(trial) && !trial->group->settings->chosen.reps && has_time(trial) &&
            (trial->turns < MIN_TURNS || summary_spread(summarise(&trial->samples)) > TIGHT_SPREAD))
            return false;
    }
    return true;
}

turn_rules turn_due(const trial *trial, bool settled) {
    if (!trial_running(trial))
        return (turn_rules){0};
    const settings_info *chosen = &trial->group->settings->chosen;
    const size_t taken = trial->samples.count;
    const size_t pass = pass_length(trial);
    turn_rules rules = {SAMPLES_PER_TURN, chosen->max_time * 1e9 / TURNS_PER_BUDGET, 0};
    if (chosen->max_time > 0 && !trial->instance->unlike_inputs)
        rules.sample_ns =
            fmin(fmax(rules.budget_ns / (2 * SAMPLES_PER_TURN), MIN_SAMPLE_NS), MAX_SAMPLE_NS);
    if (chosen->reps || pass > 1)
        rules.budget_ns = INFINITY;
    if (pass > 1)
        rules.samples = min_size(rules.samples, pass - taken % pass);
    else if (chosen->reps)
        rules.samples = divide_up(chosen->reps, TURNS_WITH_REPS);

    if (chosen->reps)
        rules.samples = min_size(rules.samples, chosen->reps * pass - taken);
    else if (taken % pass == 0 && (settled || !has_time(trial)))
        rules.samples = 0;
    return rules;
}

/* Nanoseconds per repetition, over one batch. */
static double time_batch(trial *trial) {
    const uint64_t start = clock_ns();
    const double ns = repeat(trial, trial->batch) / (double)trial->batch;
    trial->repetition_ns = clock_ns_since(start) / (double)trial->batch;
    return ns;
}

/* Batches grow until one lasts as long as a sample should. */
static void calibrate(trial *trial, double sample_ns) {
    const double warm_ns = trial->group->device ? LONGEST_COMPILATION_NS : SELF_WARMING_NS;
    bool settled = trial->group->evictor || sample_ns == 0 || trial->repetition_ns > warm_ns;
    while (!settled && trial_running(trial)) {
        time_batch(trial);
        const double wanted = sample_ns / fmax(trial->repetition_ns, 1);
        settled = wanted < 2 * (double)trial->batch;
        trial->batch = (size_t)fmax(1, fmin(wanted, 16 * (double)trial->batch));
    }
}

static void take_over(trial *trial) {
    repeat_stage(trial);
    if (backend_is_device(trial->impl.backend))
        APPEND(trial->upload_ns, TRIAL_HOOK(trial, upload));
}

/* The first repetition pays for page faults, thread start-up and compiling at launch. */
static void prepare_and_warm_up(trial *trial) {
    const bool on_device = backend_is_device(trial->impl.backend);
    const bool is_plugin = trial->planned->contender->path;
    trial->next_input = trial->instance->inputs - 1;
    repeat_stage(trial);
    const bool needs_work = is_plugin && !output_is_right(trial);
    const double resident = !on_device && !trial->impl.memory ? resident_restart_peak() : NAN;
    trial->prepared = true;
    trial->prepare_ns = TRIAL_HOOK(trial, prepare);
    trial->prepare_gave_output = needs_work && output_is_right(trial);
    if (on_device) /* drivers allocate at first use */
        TRIAL_HOOK(trial, upload);
    take_over(trial);
    if (!on_device && trial->impl.reset)
        probe_without_run(trial);
    time_batch(trial);
    if (!isnan(resident))
        trial->scratch_bytes = fmax(resident_peak() - resident, 0);
    if (is_plugin) /* an edit that each run undoes would not show after an even number */
        check_surroundings(trial);
    if (is_plugin && on_device) {
        probe_without_run(trial);
        probe_with_pauses(trial);
    }
}

/* It keeps the order of the timed inputs, which matters for unlike ones. */
static void warm_up_again(trial *trial) {
    const size_t inputs = trial->instance->inputs;
    const size_t count = divide_up(trial->batch, 2);
    take_over(trial);
    if (trial->group->evictor || trial->repetition_ns > SELF_WARMING_NS)
        return;
    if (trial->instance->unlike_inputs)
        trial->next_input = (trial->next_input + inputs - 1) % inputs;
    repeat(trial, count);
}

static void pass_untimed_inputs(trial *trial) {
    while (trial->next_input >= timed_inputs(trial->instance) && trial_running(trial))
        repeat(trial, 1);
}

/* Events cost a little, so only one sample per turn also asks for kernel time. */
static void take_sample(trial *trial, bool profile) {
    pass_untimed_inputs(trial);
    ocl_device *device = profile ? trial->group->device : NULL;
    if (device)
        device->profiling = true;
    APPEND(trial->samples, time_batch(trial));
    if (device)
        device->profiling = false;
}

void turn_take(trial *trial, turn_rules rules) {
    uint64_t turn_start = clock_ns();
    if (trial->turns++ > 0) {
        warm_up_again(trial);
    } else {
        prepare_and_warm_up(trial);
        calibrate(trial, rules.sample_ns);
        turn_start = clock_ns(); /* a compilation must not use up the case's time */
    }
    const uint64_t start = clock_ns();
    for (bool closing = false; !closing && trial_running(trial);) {
        const double next_ns = trial->repetition_ns * (double)trial->batch;
        closing = --rules.samples == 0 || clock_ns_since(start) + 2 * next_ns > rules.budget_ns;
        take_sample(trial, closing);
    }
    APPEND(trial->download_ns, trial->last_download_ns);
    check_surroundings(trial);
    trial->last_turn_ns = clock_ns_since(turn_start);
    trial->spent_ns += trial->last_turn_ns;
}

void turn_count(trial *trial, counters *counters) {
    warm_up_again(trial);
    const uint64_t start = clock_ns();
    size_t batches = 0;
    do {
        pass_untimed_inputs(trial);
        trial->counting = true;
        repeat(trial, trial->batch);
        trial->counting = false;
    } while ((++batches % pass_length(trial) || clock_ns_since(start) < COUNTING_NS) &&
             trial_running(trial));
    trial->counts =
        counters_take(counters, (double)(batches * trial->batch) * trial->instance->work);
    check_surroundings(trial);
}

void turn_take_last(trial *trial) {
    take_over(trial);
    trial->next_input = 0;
    trial->last.traced = true;
    repeat(trial, 1);
    check_surroundings(trial);
}
