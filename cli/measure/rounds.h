/* Lets prepared trials take turns, so that the machine's drift hits them all alike. */
#ifndef CLI_MEASURE_ROUNDS_H
#define CLI_MEASURE_ROUNDS_H

#include "cli/measure/trial.h"

typedef struct {
    void *context;
    void (*before_turn)(void *context, const trial *trial);
    /* Called once for each trial, in order, while its output is still in the shared buffers. */
    void (*finished)(void *context, trial *trial);
} round_observer;

void run_rounds(trial *trials, size_t count, const run_settings *settings, round_observer observer);

#endif
