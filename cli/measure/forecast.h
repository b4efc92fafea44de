/* Predicts a repetition's time before it runs, for --skip-over. */
#ifndef CLI_MEASURE_FORECAST_H
#define CLI_MEASURE_FORECAST_H

#include "cli/measure/lookup.h"
#include "cli/measure/trial.h"

typedef struct {
    lookup series; /* the latest time in each */
} forecaster;

void forecast_learn(forecaster *forecaster, const trial *finished);

/* Skips a started trial that is predicted to exceed the limit. It scales up the time of a smaller
 * case of the same series, and runs small pilots where there is none near enough. */
void forecast_admit(forecaster *forecaster, trial *trial, const run_settings *settings);

void forecast_free(forecaster *forecaster);

#endif
