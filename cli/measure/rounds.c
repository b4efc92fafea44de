#include "cli/measure/rounds.h"

#include <math.h>

enum {
    /* More turns spread drift better, but each one stages the input and warms up again. */
    TURNS_PER_BUDGET = 12,
    TURNS_WITH_REPS = 5,
    SAMPLES_PER_TURN = 10,
    /* Samples within one turn are alike, so a tight interval means little before this many. */
    MIN_TURNS = 4,
    MIN_SAMPLES = 3,
    ITEMS_PER_TURN = 8,
    /* Unlike items spread by nature, so further passes over them stop at this many samples. */
    ENOUGH_ITEM_SAMPLES = 128,
};

/* The median's interval is tight at plus or minus this fraction. */
#define TIGHT_SPREAD 0.015
/* A sample is long enough to dwarf the clock's cost, and short enough that most miss interrupts. */
#define MIN_SAMPLE_NS 50e3
#define MAX_SAMPLE_NS 2e6

/* Whether there is time for another turn and the last one. */
static bool has_time(const trial *trial, const run_settings *settings) {
    return trial->samples.count < MIN_SAMPLES - 1 ||
           trial->spent_ns + 2 * trial->last_turn_ns < settings->max_time_ns;
}

static bool is_last_round(const trial *trials, size_t count, size_t round,
                          const run_settings *settings) {
    if (settings->reps)
        return round + 1 == min_size(settings->reps, TURNS_WITH_REPS);
    for (const trial *trial = trials; trial < trials + count; trial++) {
        if (trial->status == CASE_OK && has_time(trial, settings) &&
            (round + 1 < MIN_TURNS || summary_spread(summarise(&trial->samples)) > TIGHT_SPREAD))
            return false;
    }
    return true;
}

static turn_rules rules_for(size_t round, bool last, const run_settings *settings) {
    turn_rules rules = {.samples = SAMPLES_PER_TURN,
                        .budget_ns = settings->max_time_ns / TURNS_PER_BUDGET,
                        .last = last};
    rules.sample_ns =
        fmin(fmax(rules.budget_ns / (2 * SAMPLES_PER_TURN), MIN_SAMPLE_NS), MAX_SAMPLE_NS);
    if (settings->max_time_ns == 0)
        rules.sample_ns = 0;
    if (settings->reps) {
        const span share =
            span_share(settings->reps, 1, round, min_size(settings->reps, TURNS_WITH_REPS));
        rules.samples = share.end - share.begin;
        rules.budget_ns = INFINITY;
    }
    return rules;
}

/* Every pass over the items is whole, however little time there is. */
static size_t items_due(const trial *trial, const run_settings *settings) {
    if (trial->status != CASE_OK)
        return 0;
    const size_t items = trial->instance->items;
    const size_t taken = trial->samples.count;
    if (settings->reps)
        return settings->reps * items - taken;
    const double pass_ns = taken ? trial->spent_ns * (double)items / (double)taken : 0;
    const bool another = taken < MIN_SAMPLES || (taken < ENOUGH_ITEM_SAMPLES &&
                                                 trial->spent_ns + pass_ns < settings->max_time_ns);
    return taken % items ? items - taken % items : another ? items : 0;
}

static void run_item_rounds(trial *trials, size_t count, const run_settings *settings,
                            round_observer observer) {
    for (bool busy = true; busy;) {
        busy = false;
        for (trial *trial = trials; trial < trials + count; trial++) {
            const size_t due = items_due(trial, settings);
            if (due) {
                observer.before_turn(observer.context, trial);
                trial_sample_items(trial, min_size(due, ITEMS_PER_TURN));
                busy = true;
            }
        }
    }
    for (trial *trial = trials; trial < trials + count; trial++) {
        trial_trace(trial);
        observer.finished(observer.context, trial);
    }
}

void run_rounds(trial *trials, size_t count, const run_settings *settings,
                round_observer observer) {
    if (trials->instance->items) {
        run_item_rounds(trials, count, settings, observer);
        return;
    }
    bool last = false;
    for (size_t round = 0; !last; round++) {
        last = is_last_round(trials, count, round, settings);
        for (trial *trial = trials; trial < trials + count; trial++) {
            if (trial->status == CASE_OK && (last || settings->reps || has_time(trial, settings))) {
                observer.before_turn(observer.context, trial);
                trial_turn(trial, rules_for(round, last, settings));
            }
            if (last)
                observer.finished(observer.context, trial);
        }
    }
}
