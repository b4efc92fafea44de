#include "cli/measure/check.h"

#include "cli/base/proc.h"
#include "cli/measure/diagnosis.h"
#include "datasets/support/clock.h"

/* How long a wrong output is given to turn out to be a late one. */
#define LATE_WRITE_NS 250e6

bool output_is_right(const trial *trial) {
    error_info ignored;
    return trial->family->check(trial->instance, &trial->last, &ignored);
}

static bool is_intact(const trial *trial, error_info *error) {
    return workspace_check_guards(&trial->group->workspace, error) &&
           (!trial->family->check_input ||
            trial->family->check_input(trial->instance, &trial->last, error));
}

void check_surroundings(trial *trial) {
    error_info error;
    if (trial_running(trial) && !is_intact(trial, &error))
        trial_stop(trial, &error);
}

/* An overrun, or a thread that is still at work, explains more than the wrong bytes do. */
static void stop_as_wrong(trial *trial, error_info *symptom, const uint8_t *watched,
                          uint64_t sample) {
    if (!trial_on_device(trial) && process_threads() > 1)
        clock_sleep(LATE_WRITE_NS);
    check_surroundings(trial);
    if (workspace_sample_outputs(&trial->group->workspace, watched) != sample ||
        output_is_right(trial))
        trial_stop(trial, &late_output);
    const error_info cause = diagnose_wrong_output(trial, symptom);
    trial_stop(trial, &cause);
}

void check_outputs(trial *trial, size_t count) {
    const uint8_t *watched = trial->last.slot;
    const uint64_t sample = workspace_sample_outputs(&trial->group->workspace, watched);
    for (size_t slot = 0; slot < count && trial_running(trial); slot++) {
        trial->last = trial_repetition(trial, slot, trial->next_input);
        error_info error;
        if (!trial->family->check(trial->instance, &trial->last, &error))
            stop_as_wrong(trial, &error, watched, sample);
        trial->checked++;
        trial->next_input = (trial->next_input + 1) % trial->instance->inputs;
    }
    if (workspace_sample_outputs(&trial->group->workspace, watched) != sample)
        trial_stop(trial, &late_output);
}
