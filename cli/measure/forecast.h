/* Predicts a repetition's time before it runs, for --skip-over. */
#ifndef CLI_MEASURE_FORECAST_H
#define CLI_MEASURE_FORECAST_H

#include "cli/measure/trial.h"

/* `series` holds the latest time in each series. */
void forecast_learn(lookup *series, const trial *finished);

/* Skips a started trial that is predicted to exceed the limit. It scales up the time of a smaller
 * case of the same series. Where there is none near enough, it runs small pilots if it `may_pilot`.
 */
void forecast_admit(lookup *series, trial *trial, bool may_pilot);

#endif
