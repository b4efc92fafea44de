#include "cli/measure/worker.h"

#include "cli/measure/admission.h"
#include "cli/measure/footprint.h"
#include "cli/measure/forecast.h"
#include "cli/measure/record.h"
#include "cli/measure/turns.h"
#include "datasets/file.h"
#include "datasets/support/clock.h"

#include <errno.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* libgomp's threads spin for about 9 ms after their work, which would slow the next back end. */
#define PAUSE_NS 20e6
/* The parent then draws its progress line, which wakes the terminal too. */
#define NOTICE_EVERY_NS 200e6
/* The most cases that take turns; it bounds the state that is alive at once. */
enum { MAX_GROUP = 64 };

typedef struct {
    worker_orders orders;
    channel *parent;
    uint64_t noticed_at;
    lookup forecasts;
    const planned_case *input_owner; /* a case of the point whose input the group holds */
    size_t input_bytes;
    const char *input_nodes;
    bool cannot_spread;
    pbench_backend last_backend;
    counters counters;
    case_group group;
    trial trials[MAX_GROUP];
    size_t count;
} worker;

static size_t index_of(const worker *worker, const planned_case *planned) {
    return (size_t)(planned - worker->orders.plan->items);
}

static void tell_parent(worker *worker, const planned_case *planned, char *line) {
    worker_message message = {index_of(worker, planned), line ? strlen(line) + 1 : 0};
    exchange_bytes(worker->parent, &message, sizeof message);
    exchange_bytes(worker->parent, line, message.line_bytes);
    fflush(NULL);
    if (TEMP_FAILURE_RETRY(read(fileno(worker->parent->stream), &(char){0}, 1)) != 1)
        _exit(1);
}

static void drop_input(worker *worker) {
    if (worker->group.input)
        worker->input_owner->contender->family->free_input(worker->group.input,
                                                           worker->input_owner->file);
    worker->group.input = NULL;
    worker->input_bytes = 0;
    worker->input_nodes = NULL;
}

static bool hold_input(worker *worker, const trial *trial, error_info *error) {
    if (!worker->group.input) {
        const planned_case *planned = worker->input_owner = trial->planned;
        worker->group.input = trial->family->make_input(&planned->params, planned->file,
                                                        worker->orders.settings->seed, error);
        worker->input_bytes = worker->group.input ? trial->instance->input_bytes : 0;
    }
    return worker->group.input != NULL;
}

static void dump(const worker *worker, trial *trial) {
    const char *directory = interned("%s/%zu", worker->orders.settings->dump_directory,
                                     index_of(worker, trial->planned));
    error_info error;
    if (!directory_create(directory, &error) ||
        !trial->family->dump(trial->instance, &trial->last, directory, &error))
        trial_stop(trial, &error);
}

static bool runs_on_cpu(const trial *trial) {
    const device_info *device = trial->planned->device;
    return device ? device_is_cpu(device) : !backend_is_device(trial->impl.backend);
}

/* After a wrong output the parent ends this process, with any threads that the case left. */
static void finish(worker *worker, trial *trial) {
    worker->group.status->planned = trial->planned;
    const bool dumps = worker->orders.settings->dump_directory && trial->family->dump;
    if (trial_running(trial) && worker->orders.settings->chosen.counters && runs_on_cpu(trial))
        turn_count(trial, &worker->counters);
    if (trial_running(trial) && (dumps || trial->instance->traces))
        turn_take_last(trial);
    if (dumps && (trial->status == CASE_OK || trial->status == CASE_WRONG) && trial->prepared)
        dump(worker, trial);
    forecast_learn(&worker->forecasts, trial);
    char *line = record_trial(trial);
    if (trial->status == CASE_WRONG)
        tell_parent(worker, trial->planned, line);
    trial_end(trial);
    tell_parent(worker, trial->planned, line);
    free(line);
}

static bool take_turns(const planned_case *a, const planned_case *b) {
    return a->point == b->point && a->contender->impl.backend == b->contender->impl.backend &&
           a->device == b->device && placement_of(a).nodes == placement_of(b).nodes;
}

/* Starts the cases from `first` that can take turns and fit in memory together. It gives the index
 * of the first case that it left. */
static size_t form_group(worker *worker, size_t first) {
    const planned_case *cases = worker->orders.plan->items;
    error_info error;
    worker->group.status->planned = &cases[first];
    group_admits(&worker->group, &cases[first],
                 &error); /* before memory is counted: a driver takes some */
    const footprint empty =
        footprint_start(&cases[first], worker->orders.settings->cold, worker->input_bytes);
    footprint together = empty;
    size_t next = first;
    for (worker->count = 0; worker->count < MAX_GROUP && next < worker->orders.end &&
                            take_turns(&cases[first], &cases[next]);
         next++) {
        if (cases[next].done)
            continue;
        trial *trial = &worker->trials[worker->count];
        worker->group.status->planned = &cases[next];
        const bool possible = group_admits(&worker->group, &cases[next], &error);
        trial_start(trial, &cases[next], &worker->group, possible ? NULL : &error);
        footprint alone = empty;
        if (trial_running(trial) && !footprint_add(&alone, trial, &error))
            trial_stop(trial, &error);
        forecast_admit(&worker->forecasts, trial, !cases[next].no_pilot);
        if (!trial_running(trial)) {
            finish(worker, trial);
        } else if (footprint_add(&together, trial, &error)) {
            worker->count++;
        } else {
            trial_end(trial);
            break;
        }
    }
    return next;
}

static void before_turn(worker *worker, const trial *trial) {
    worker->group.status->planned = trial->planned;
    if (clock_ns_since(worker->noticed_at) > NOTICE_EVERY_NS) {
        tell_parent(worker, trial->planned, NULL);
        worker->noticed_at = clock_ns();
    }
    if (worker->last_backend != PBENCH_SEQ && worker->last_backend != trial->impl.backend)
        clock_sleep(PAUSE_NS);
    worker->last_backend = trial->impl.backend;
}

static void run_rounds(worker *worker) {
    trial *const end = worker->trials + worker->count;
    for (bool busy = true; busy;) {
        busy = false;
        const bool settled = turns_settled(worker->trials, worker->count);
        for (trial *trial = worker->trials; trial < end; trial++) {
            const turn_rules rules = turn_due(trial, settled);
            if (rules.samples) {
                before_turn(worker, trial);
                turn_take(trial, rules);
                busy = true;
            }
            if (trial->status != CASE_OK && !trial->ended)
                finish(worker, trial);
        }
    }
    for (trial *trial = worker->trials; trial < end; trial++) {
        if (!trial->ended)
            finish(worker, trial);
    }
}

static void place_input(worker *worker) {
    case_group *group = &worker->group;
    const family *family = worker->trials->family;
    const char *nodes = placement_of(worker->trials->planned).nodes;
    const memory_range_list arrays =
        family->arrays_in_place ? family->arrays_in_place(group->input) : (memory_range_list){0};
    const bool ok = placement_apply(nodes, &group->workspace, arrays, &worker->input_nodes);
    if (!ok && !worker->cannot_spread)
        fprintf(stderr,
                "pbench: inputs cannot be spread over the memory nodes: %s. A container needs "
                "CAP_SYS_NICE for that\n",
                strerror(errno));
    worker->cannot_spread |= !ok;
    group->memory_nodes = ok ? nodes : NULL;
}

static void run_group(worker *worker) {
    case_group *group = &worker->group;
    size_t slots_bytes = 0;
    uint32_t threads = 1;
    for (const trial *trial = worker->trials; trial < worker->trials + worker->count; trial++) {
        slots_bytes = max_size(slots_bytes, trial->slots * trial->instance->slot_bytes);
        threads = (uint32_t)max_size(threads, trial->planned->threads);
    }
    error_info error;
    evictor evictor = {0};
    group->status->planned = worker->trials->planned;
    group->evictor = group->settings->cold ? &evictor : NULL;
    const bool ready =
        hold_input(worker, worker->trials, &error) &&
        (!group->evictor || evictor_init(&evictor, group->device, threads, &error)) &&
        workspace_map(&group->workspace, slots_bytes, &error);
    if (ready)
        place_input(worker);
    for (trial *trial = worker->trials; trial < worker->trials + worker->count; trial++) {
        group->status->planned = trial->planned;
        if (!ready)
            trial_stop(trial, &error);
        trial_bind(trial);
    }
    /* PoCL makes the whole process step over divisions by zero, which only its kernels need. */
    struct sigaction earlier;
    sigaction(SIGFPE, group->device ? NULL : &(struct sigaction){.sa_handler = SIG_DFL}, &earlier);
    run_rounds(worker);
    sigaction(SIGFPE, group->device ? NULL : &earlier, NULL);

    evictor_free(&evictor);
    group->evictor = NULL;
    workspace_unmap(&group->workspace);
    group->workspace = (workspace){0};
}

void worker_main(channel *parent, void *orders) {
    worker *worker = pool_new(1, sizeof *worker);
    worker->orders = *(const worker_orders *)orders;
    worker->parent = parent;
    worker->group = (case_group){worker->orders.settings, worker->orders.status,
                                 .cpus = (uint32_t)omp_get_num_procs()};
    if (worker->orders.settings->chosen.counters) /* before any thread starts */
        counters_open(&worker->counters);
    placement_init();
    for (size_t first = worker->orders.first; first < worker->orders.end;) {
        if (worker->orders.plan->items[first].done) {
            first++;
            continue;
        }
        if (worker->group.input &&
            worker->input_owner->point != worker->orders.plan->items[first].point)
            drop_input(worker);
        first = form_group(worker, first);
        if (worker->count)
            run_group(worker);
    }
    drop_input(worker);
    worker->group.status->step = "its exit handlers";
    close_devices();
    exit(0); /* profilers and sanitizers report from those handlers */
}
