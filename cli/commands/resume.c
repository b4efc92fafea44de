#include "cli/commands/resume.h"

#include "cli/families/reading.h"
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
    const uint64_t profile =
        settings->profile.loaded ? profile_hash(&settings->profile.settings) : 0;
    const char *const fields[][4] = {
        {"machine", "host", run->machine.host, machine.host},
        {"machine", "cpu", run->machine.cpu, machine.cpu},
        {"machine", "cpu's generation", *generation ? generation : here, here},
        {"sweep", "seed", run->seed, interned("%" PRIu64, settings->seed)},
        {"sweep", "shard", number((double)old->shard), number((double)new->shard)},
        {"sweep", "shards", number((double)old->shards), number((double)new->shards)},
        {"sweep", "profile", profile_id(run->profile_hash), profile_id(profile)},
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

static const char *labels_text(const params *labels) {
    const char *text = "";
    FOR_EACH_REF (label, *labels)
        text = joined(text, " ", interned("%s=%s", label->key, param_label(label)));
    return *text ? text : "none";
}

/* A label such as the commit says how a case was measured, so it is never changed afterwards. */
static void tell_of_other_labels(const result_set *results, const sweep_setup *setup) {
    const params *labels = &setup->settings.labels;
    const result_list others =
        WHERE(item, results->all, params_hash(&item->run->labels) != params_hash(labels));
    const size_t left = WHERE(planned, setup->plan, !planned.done).count;
    if (others.count && (left || labels->count))
        say_once("--resume: the labels of %s stay as they were (%s); this command's (%s) go on %s",
                 counted(others.count, "finished case"), labels_text(&others.items[0]->run->labels),
                 labels_text(labels),
                 left ? interned("the %s still to run", counted(left, "case"))
                      : "nothing, since no case is left to run");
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
    tell_of_other_labels(results, setup);
    const build_info *first = &results->runs.items[0]->build;
    if (results->all.count < setup->plan.count &&
        (strcmp(first->commit, build_commit) != 0 || strcmp(first->flags, build_flags) != 0))
        fprintf(stderr, "pbench: %s was begun by another build; each case records its own\n", path);
    return true;
}
