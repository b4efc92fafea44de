#include "cli/analysis/history.h"

#include "cli/analysis/steps.h"

history_list histories_in(result_list timed, double threshold) {
    const group_list cases = results_by(timed, BY_ID | BY_PROFILE | BY_PROCESSOR);
    const bool ids_repeat = results_by(timed, BY_ID | BY_PROFILE).count < cases.count;
    history_list list = {0};
    FOR_EACH (unsorted, cases) {
        const result_list runs = results_sorted(unsorted, "commit");
        sample_list times = {0};
        FOR_EACH (item, runs)
            APPEND(times, item->time.median);
        const result *first = runs.items[0];
        APPEND(list, (history){joined(result_tuned_id(first), " on ",
                                      ids_repeat ? result_processor_name(first) : ""),
                               runs, step_levels(&times, threshold)});
    }
    return list;
}

size_t history_latest_step(const history *past) {
    size_t run = past->runs.count - 1;
    while (run > 0 && !history_steps_at(past, run))
        run--;
    return run;
}

bool history_slowed_recently(const history *past) {
    const size_t run = history_latest_step(past);
    return run > 0 && past->levels[run] > past->levels[run - 1] &&
           past->runs.count - run <= RECENT_RUNS;
}
