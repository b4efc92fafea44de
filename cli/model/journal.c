#include "cli/model/journal.h"

#include "datasets/support/clock.h"

#include <math.h>
#include <stdlib.h>

#define IDLE_SAVE_NS 1e9
#define FORCED_SAVE_NS 3e9
/* A large file is saved less often, so that saving takes about this share of the run at most. */
#define SAVING_SHARE 0.1

static int compare_places(const void *a, const void *b, void *places) {
    const uintptr_t left = (uintptr_t)lookup_find(places, (*(const result *const *)a)->id);
    const uintptr_t right = (uintptr_t)lookup_find(places, (*(const result *const *)b)->id);
    return (left > right) - (left < right);
}

static void save(journal *journal) {
    const uint64_t start = clock_ns();
    const result_list all = journal->results.all;
    if (all.count)
        qsort_r(all.items, all.count, sizeof(result *), compare_places, &journal->places);
    journal->failed = !results_write(&journal->results, journal->output, &journal->failure);
    journal->saved |= !journal->failed;
    journal->changed = false;
    journal->saved_at = clock_ns();
    journal->save_ns = clock_ns_since(start);
}

/* An earlier run's results are worth more than a list of cases that were skipped. */
static bool is_worth_saving(const journal *journal) {
    return !journal->output->backup || journal->has_measured;
}

static void save_if_older(journal *journal, double age_ns) {
    if (journal->changed && is_worth_saving(journal) && !journal->failed &&
        !journal->output->stream &&
        clock_ns_since(journal->saved_at) > fmax(age_ns, journal->save_ns / SAVING_SHARE))
        save(journal);
}

void journal_start(journal *journal, const plan *plan) {
    FOR_EACH_REF (planned, *plan)
        lookup_default(&journal->places, planned->id, planned);
    journal->results.complete = false;
    journal->saved_at = clock_ns();
}

const result *journal_add(journal *journal, result item) {
    const result *added = results_add(&journal->results, journal->run, item);
    journal->changed = true;
    journal->has_measured |= added->status != CASE_SKIPPED;
    save_if_older(journal, added->crashed ? 0 : IDLE_SAVE_NS);
    return added;
}

void journal_save_if_due(journal *journal, bool idle) {
    save_if_older(journal, idle ? IDLE_SAVE_NS : FORCED_SAVE_NS);
}

bool journal_finish(journal *journal, bool complete, error_info *error) {
    journal->results.complete = complete;
    /* A shard that gets no points succeeds, so what it leaves must be its own. */
    const bool is_empty_shard = complete && journal->results.all.count == 0;
    if (!journal->failed && (is_worth_saving(journal) || is_empty_shard))
        save(journal);
    if (journal->failed)
        *error = journal->failure;
    return !journal->failed;
}
