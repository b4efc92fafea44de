#include "cli/commands/resume.h"

#include "cli/machine/machine.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static const char *number(double value) {
    return value > 0 ? interned("%.15g", value) : NULL;
}

static bool agree(const char *what, const char *key, const char *old, const char *new,
                  error_info *error) {
    old = old && *old ? old : "unset";
    new = new &&*new ? new : "unset";
    return strcmp(old, new) == 0 ||
           FAIL(error, ERROR_INPUT, "it is from another %s: its %s is %.200s, and not %.200s", what,
                key, old, new);
}

static bool is_same_run(const run_info *run, const run_settings *settings, error_info *error) {
    const settings_info *old = &run->settings;
    const settings_info *new = &settings->chosen;
    const machine_info machine = describe_machine((device_info_list){0});
    const char *generation = generation_text(run->machine.generation); /* older files lack it */
    const char *here = generation_text(machine.generation);
    const char *const fields[][4] = {
        {"machine", "host", run->machine.host, machine.host},
        {"machine", "cpu", run->machine.cpu, machine.cpu},
        {"machine", "cpu's generation", *generation ? generation : here, here},
        {"sweep", "seed", run->seed, interned("%" PRIu64, settings->seed)},
        {"sweep", "shard", number((double)old->shard), number((double)new->shard)},
        {"sweep", "shards", number((double)old->shards), number((double)new->shards)},
        {"sweep", "isa", old->isa, new->isa},
        {"sweep", "shape", old->shape, new->shape},
        {"sweep", "warps", old->warps, new->warps},
        {"sweep", "cache", old->cache, new->cache},
        {"sweep", "reps", number((double)old->reps), number((double)new->reps)},
        {"sweep", "max_time", number(old->max_time), number(new->max_time)},
        {"sweep", "skip_over", number(old->skip_over), number(new->skip_over)},
        {"sweep", "input_digest", old->input_hash, new->input_hash}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (!agree(fields[i][0], fields[i][1], fields[i][2], fields[i][3], error))
            return false;
    }
    return strcmp(old->plan_hash, new->plan_hash) == 0 ||
           FAIL(error, ERROR_INPUT,
                "it is from another sweep: its cases or devices are not the ones asked for");
}

static bool is_final(const result *item) {
    return item->status != CASE_PLANNED &&
           !(item->status == CASE_SKIPPED && strstr(item->reason, "memory"));
}

bool resume(result_set *results, const sweep_setup *setup, const char *path, error_info *error) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0)
        return true;
    if (!results_merge(results, path, error))
        return FAIL_WITHIN(error, "--resume");
    bool ok = results->runs.count || FAIL(error, ERROR_INPUT, "it holds no run");
    FOR_EACH (run, results->runs)
        ok = ok && is_same_run(run, &setup->settings, error);
    if (!ok)
        return FAIL_WITHIN(error, "--resume: %s", path);

    results_keep(results, is_final);
    lookup finished = {0};
    FOR_EACH (item, results->all)
        lookup_default(&finished, item->id, item);
    FOR_EACH_REF (planned, setup->plan)
        planned->done = lookup_find(&finished, planned->id);
    const build_info *first = &results->runs.items[0]->build;
    if (results->all.count < setup->plan.count &&
        (strcmp(first->commit, build_commit) != 0 || strcmp(first->flags, build_flags) != 0))
        fprintf(stderr, "pbench: %s was begun by another build; each case records its own\n", path);
    return true;
}
