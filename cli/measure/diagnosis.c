#include "cli/measure/diagnosis.h"

const error_info late_output = {ERROR_WRONG, "the output was still changing after `run` returned: "
                                             "wait for every thread before returning"};

static const char *likely_cause(const trial *trial) {
    if (trial_on_device(trial) && !trial->impl.reset && trial->checked)
        return "; it has no `reset` hook to copy each repetition's buffers to the device";
    if (!trial_on_device(trial) && trial->impl.reset)
        return "; `run` may not rely on what `reset` saw or wrote, which is untimed";
    if (trial->prepare_gave_output && trial->checked <= 1)
        return "; `prepare` wrote the output, but `run` must do the whole job every time";
    if (trial->checked == 1)
        return "; it was right only on the first input, so it may replay its first output, or "
               "one that `prepare` computed";
    return trial->checked ? "; the earlier ones were right" : "";
}

error_info diagnose_wrong_output(const trial *trial, const error_info *symptom) {
    error_info cause;
    error_set(&cause, symptom->kind, "%.800s (repetition %zu%s)", symptom->message,
              trial->checked + 1, likely_cause(trial));
    return cause;
}
