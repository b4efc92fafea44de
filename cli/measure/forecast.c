#include "cli/measure/forecast.h"

#include "cli/measure/turns.h"

#include <math.h>
#include <unistd.h>

/* How much slower per unit a case may turn once it leaves the caches. */
#define CACHE_PENALTY 8
/* A time may be mostly fixed overhead, which scaling up would exaggerate. It is trusted over a
 * short reach, or once it is long and has been seen to grow. */
#define NEAR_COST_RATIO 16
#define LONG_NS 10e6
#define GROWTH 3

typedef struct {
    double cost, ns, shortest_ns;
} observation;

static observation *find(lookup *series, const trial *trial) {
    return lookup_default(series, trial->planned->series,
                          POOLED((observation){.shortest_ns = INFINITY}));
}

void forecast_learn(lookup *series, const trial *finished) {
    if (finished->status != CASE_OK)
        return;
    observation *seen = find(series, finished);
    seen->cost = fmax(finished->instance->cost, 1);
    seen->ns = summarise(&finished->samples).median;
    seen->shortest_ns = fmin(seen->shortest_ns, seen->ns);
}

static double scaled_ns(const observation *seen, double cost) {
    return seen->cost > 0 ? seen->ns * cost / seen->cost : NAN;
}

static bool is_conclusive(const observation *seen, double cost, double limit_ns) {
    return seen->cost > 0 && (scaled_ns(seen, cost) * CACHE_PENALTY < limit_ns ||
                              cost <= NEAR_COST_RATIO * seen->cost ||
                              (seen->ns > LONG_NS && seen->ns > GROWTH * seen->shortest_ns));
}

/* A pilot always runs on generated data, and its time is never reported. */
static void run_pilot(lookup *series, const trial *target, params point) {
    const family *family = target->family;
    planned_case planned = *target->planned;
    planned.params = point;
    case_group own = {target->group->settings, target->group->status, target->group->cpus,
                      .device = target->group->device};
    own.status->piloting = true;
    trial pilot;
    trial_start(&pilot, &planned, &own, NULL);
    error_info error;
    if (trial_running(&pilot) && pilot.instance->cost > find(series, &pilot)->cost &&
        (own.input = family->make_input(&point, NULL, own.settings->seed, &error)) &&
        workspace_map(&own.workspace, pilot.slots * pilot.instance->slot_bytes, &error)) {
        trial_bind(&pilot);
        if (trial_running(&pilot))
            turn_take(&pilot, (turn_rules){.samples = 3, .budget_ns = LONG_NS, .sample_ns = 1});
        forecast_learn(series, &pilot);
    }
    /* This process can no longer be trusted. The next one runs the case without pilots. */
    if (pilot.status == CASE_WRONG)
        _exit(1);
    trial_end(&pilot);
    workspace_unmap(&own.workspace);
    if (own.input)
        family->free_input(own.input, NULL);
    own.status->piloting = false;
}

/* Runs pilots smaller than `larger`, from the smallest up, until the forecast is conclusive. */
static void run_pilots(lookup *series, const trial *target, const params *larger, double limit_ns) {
    const family *family = target->family;
    params point = COPY_OF(*larger);
    params_remove(&point, "input");
    if (family->shrink(&point) &&
        (!family->settle || family->settle(&point, NULL, &(error_info){0}))) {
        run_pilots(series, target, &point, limit_ns);
        if (!is_conclusive(find(series, target), target->instance->cost, limit_ns))
            run_pilot(series, target, point);
    }
}

void forecast_admit(lookup *series, trial *trial, bool may_pilot) {
    const double limit_ns = trial->group->settings->chosen.skip_over * 1e9;
    if (!trial_running(trial) || limit_ns == 0)
        return;
    if (may_pilot && trial->family->shrink)
        run_pilots(series, trial, &trial->planned->params, limit_ns);
    const double cost = trial->instance->cost;
    const observation *seen = find(series, trial);
    if (!is_conclusive(seen, cost, limit_ns) || scaled_ns(seen, cost) <= limit_ns)
        return;
    error_info cause;
    error_set(&cause, ERROR_CAPACITY,
              "one repetition is predicted to take %.3g s, past --skip-over %g",
              scaled_ns(seen, cost) / 1e9, limit_ns / 1e9);
    trial_stop(trial, &cause);
}
