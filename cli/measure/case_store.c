#include "cli/measure/case_store.h"

#include "cli/machine/capacity.h"
#include "cli/measure/admission.h"
#include "cli/measure/footprint.h"
#include "cli/measure/repeat.h"

#include <omp.h>

#define MOST_KEPT_BYTES ((size_t)4096 * MIB)

case_store case_store_new(const run_settings *settings) {
    return (case_store){settings, .room = min_size(memory_available() / 4, MOST_KEPT_BYTES)};
}

static void drop_case(kept_case *kept) {
    kept->trial.prepared = false;
    trial_end(&kept->trial);
    kept->trial.family->free_input(kept->group.input, kept->trial.planned->file);
    workspace_unmap(&kept->group.workspace);
}

/* Inputs may borrow a file's own memory and change it, so those of one seed cannot live together.
 */
static void make_room(case_store *store, const kept_case *wanted) {
    size_t total = wanted->bytes;
    FOR_EACH (kept, store->kept)
        total += kept->bytes;
    const void *file = wanted->trial.planned->file;
    size_t count = 0;
    FOR_EACH (kept, store->kept) {
        if (total > store->room ||
            (file && kept->trial.planned->file == file && kept->seed == wanted->seed)) {
            total -= kept->bytes;
            drop_case(kept);
        } else {
            store->kept.items[count++] = kept;
        }
    }
    store->kept.count = count;
}

static bool make_input(kept_case *kept, error_info *error) {
    trial *trial = &kept->trial;
    case_group *group = &kept->group;
    const planned_case *planned = trial->planned;
    footprint needed = footprint_start(planned, false, 0);
    for (size_t i = 0; i < PREPARED_AT_ONCE; i++) {
        if (!footprint_add(&needed, trial, error))
            return false;
    }
    group->input = trial->family->make_input(&planned->params, planned->file, kept->seed, error);
    if (!group->input ||
        !workspace_map(&group->workspace, trial->slots * trial->instance->slot_bytes, error))
        return false;
    placement_apply(placement_of(planned).nodes, &group->workspace,
                    trial->family->arrays_in_place ? trial->family->arrays_in_place(group->input)
                                                   : (memory_range_list){0},
                    &group->memory_nodes);
    return true;
}

static kept_case *open_case(case_store *store, const planned_case *planned, uint64_t seed) {
    kept_case *kept = pool_new(1, sizeof *kept);
    trial *trial = &kept->trial;
    kept->group =
        (case_group){store->settings, &store->status, .cpus = (uint32_t)omp_get_num_procs()};
    kept->seed = seed;
    error_info error;
    const bool possible = group_admits(&kept->group, planned, &error);
    trial_start(trial, planned, &kept->group, possible ? NULL : &error);
    kept->blank = trial->job;
    kept->blank.variant = trial->impl.variant;
    const instance *instance = trial->instance;
    kept->bytes = instance->input_bytes + instance->own_bytes + trial->slots * instance->slot_bytes;
    make_room(store, kept);
    if (trial_running(trial) && !make_input(kept, &error))
        trial_stop(trial, &error);
    trial_bind(trial);
    if (trial_running(trial))
        repeat_stage(trial);
    return kept;
}

kept_case *case_store_take(case_store *store, const planned_case *planned, uint64_t seed) {
    kept_case *found = NULL;
    size_t count = 0;
    FOR_EACH (kept, store->kept) {
        if (kept->trial.planned == planned && kept->seed == seed)
            found = kept;
        else
            store->kept.items[count++] = kept;
    }
    store->kept.count = count;
    if (found) /* the thread's affinity depends on the back end */
        group_admits(&found->group, planned, &(error_info){0});
    found = found ? found : open_case(store, planned, seed);
    APPEND(store->kept, found);
    return found;
}
