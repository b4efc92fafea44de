/* Lets trials take turns, so that the machine's drift hits them all alike. */
#ifndef CLI_MEASURE_TURNS_H
#define CLI_MEASURE_TURNS_H

#include "cli/measure/trial.h"

typedef struct {
    size_t samples;   /* the most to take */
    double budget_ns; /* take no more after this, beyond the first */
    double sample_ns; /* batch short repetitions up to this, checks included; 0 for no batches */
} turn_rules;

/* Whether these trials' medians are all as sure as they need be. */
bool turns_settled(const trial *trials, size_t count);

/* The trial's next turn, which has no samples if it is done. */
turn_rules turn_due(const trial *trial, bool settled);

/* Takes over the workspace, warms up and samples. The first turn also prepares. */
void turn_take(trial *trial, turn_rules rules);

/* Further repetitions, whose events are counted and whose times are not kept. */
void turn_count(trial *trial, counters *counters);

/* One more repetition, untimed and traced, which leaves input 0 and its output in the slot. */
void turn_take_last(trial *trial);

#endif
