#include "cli/measure/forecast.h"

#include "datasets/support/memory.h"

#include <math.h>
#include <stdlib.h>

/* How much slower per unit a case may turn once it leaves the caches. */
#define CACHE_PENALTY 8
/* A time may be mostly fixed overhead, which scaling up would exaggerate. It is trusted over a
 * short reach, or once it is long and has been seen to grow. */
#define NEAR_COST_RATIO 16
#define LONG_NS 10e6
#define GROWTH 3

enum { MAX_PILOTS = 32 };

typedef struct {
    double cost, ns, shortest_ns;
} observation;

static observation *find(forecaster *forecaster, const char *series) {
    void **slot = lookup_slot(&forecaster->series, series);
    if (!*slot) {
        *slot = array_new(1, sizeof(observation));
        ((observation *)*slot)->shortest_ns = INFINITY;
    }
    return *slot;
}

void forecast_learn(forecaster *forecaster, const trial *finished) {
    if (finished->status != CASE_OK)
        return;
    observation *seen = find(forecaster, finished->planned->series);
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
static void run_pilot(forecaster *forecaster, const trial *target, cJSON *params,
                      const run_settings *settings) {
    const family *family = target->planned->contender->family;
    planned_case planned = *target->planned;
    planned.params = params;
    trial pilot;
    trial_start(&pilot, &planned, target->device, settings->isa);
    pb_error error;
    void *input = NULL;
    uint8_t *shared = NULL;
    if (pilot.status == CASE_OK && pilot.instance->cost > find(forecaster, planned.series)->cost &&
        (input =
             family->make_input(params, &(input_source){.seed = settings->source.seed}, &error)))
        shared = buffer_new(pilot.instance->shared_bytes, &error);
    if (shared) {
        trial_prepare(&pilot, input, shared);
        trial_turn(&pilot, (turn_rules){.samples = 3, .budget_ns = LONG_NS, .sample_ns = 1});
        forecast_learn(forecaster, &pilot);
    }
    trial_end(&pilot);
    free(shared);
    if (input)
        family->free_input(input);
}

static size_t list_pilots(const planned_case *planned, cJSON *pilots[MAX_PILOTS]) {
    const family *family = planned->contender->family;
    size_t count = 0;
    for (const cJSON *larger = planned->params; count < MAX_PILOTS; larger = pilots[count++]) {
        pb_error error;
        pilots[count] = json_merged(larger, NULL);
        if (!family->shrink(pilots[count]) ||
            (family->finish_params && !family->finish_params(pilots[count], &error))) {
            cJSON_Delete(pilots[count]);
            break;
        }
    }
    return count;
}

void forecast_admit(forecaster *forecaster, trial *trial, const run_settings *settings) {
    const double limit_ns = settings->skip_over_ns;
    if (trial->status != CASE_OK || limit_ns == 0)
        return;
    const double cost = trial->instance->cost;
    const observation *seen = find(forecaster, trial->planned->series);
    cJSON *pilots[MAX_PILOTS];
    for (size_t left = list_pilots(trial->planned, pilots); left > 0; left--) {
        if (!is_conclusive(seen, cost, limit_ns))
            run_pilot(forecaster, trial, pilots[left - 1], settings);
        cJSON_Delete(pilots[left - 1]);
    }
    if (is_conclusive(seen, cost, limit_ns) && scaled_ns(seen, cost) > limit_ns)
        TRIAL_SKIP(trial, "one repetition is predicted to take %.3g s, past --skip-over %g",
                   scaled_ns(seen, cost) / 1e9, limit_ns / 1e9);
}

void forecast_free(forecaster *forecaster) {
    lookup_free(&forecaster->series, free);
}
