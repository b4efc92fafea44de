#include "cli/measure/probes.h"

#include "cli/measure/check.h"
#include "cli/measure/repeat.h"

#include <math.h>

/* Noise may make a download look as if it waited: briefly, or a few times, but not beyond these. */
#define LEAST_WAIT_NS 200e3
enum { WAITS_FOR_PROOF = 8 };
void probe_without_run(trial *trial) {
    /* Some inputs are their own answer, and some have the answer that the device holds already. */
    repeat_load(trial, 0, trial->next_input, false);
    if (!trial_running(trial) || output_is_right(trial))
        return;
    if (trial_on_device(trial)) {
        TRIAL_HOOK(trial, download);
        if (output_is_right(trial))
            return;
        repeat_load(trial, 0, trial->next_input, false);
    }
    repeat_reset(trial);
    if (trial_on_device(trial))
        TRIAL_HOOK(trial, download);
    if (!output_is_right(trial))
        return;
    error_info cause;
    error_set(&cause, ERROR_WRONG, "the output is there without `run`: %s does the job, untimed",
              trial_on_device(trial) ? "`upload`, `reset` or `download`" : "`reset`");
    trial_stop(trial, &cause);
}

void probe_with_pauses(trial *trial) {
    const size_t next_input = trial->next_input;
    bool waits = trial->last_download_ns > LEAST_WAIT_NS;
    for (size_t round = 0; waits && round < WAITS_FOR_PROOF; round++) {
        const double run_ns = repeat(trial, 1);
        const double prompt_ns = trial->last_download_ns;
        waits = prompt_ns > fmax(run_ns, LEAST_WAIT_NS);
        trial->pause_ns = 2 * prompt_ns;
        repeat(trial, waits);
        trial->pause_ns = 0;
        waits = waits && trial->last_download_ns < prompt_ns / 4;
    }
    trial->next_input = next_input;
    if (waits)
        trial_stop(trial,
                   &(error_info){ERROR_WRONG,
                                 "the device was still working after `run` returned: use the "
                                 "job's queue, or wait for your own in `finish`"});
}
