#include "cli/commands/command.h"

#include "cli/report/table.h"

#include <inttypes.h>

/* Shards with different profiles are not one sweep. */
static const char *shard_key(const run_info *run, uint64_t shard) {
    return interned("%s/%" PRIx64 "/%" PRIu64 "/%" PRIu64, run->settings.sweep_hash,
                    run->profile_hash, run->settings.shards, shard);
}

static bool has_every_shard(const result_set *set) {
    lookup present = {0};
    lookup checked = {0};
    FOR_EACH (run, set->runs)
        lookup_default(&present, shard_key(run, run->settings.shard), run);
    bool all = true;
    FOR_EACH (run, set->runs) {
        const settings_info *settings = &run->settings;
        if (!lookup_is_new(&checked, shard_key(run, 0)))
            continue;
        uint64_t shard = 1;
        while (lookup_find(&present, shard_key(run, shard)))
            shard++;
        if (shard <= settings->shards)
            fprintf(stderr,
                    "pbench: shard %" PRIu64 "/%" PRIu64
                    "%s is missing, so the result is incomplete\n",
                    shard, settings->shards,
                    set->has_tuned_runs
                        ? interned(" with the profile %s", profile_id(run->profile_hash))
                        : "");
        all &= shard > settings->shards;
    }
    return all;
}

static bool merge_files(result_set *set, const arguments *arguments, error_info *error) {
    if (!read_result_files(set, arguments->files, results_merge, error))
        return false;
    const bool whole = has_every_shard(set);
    set->complete = !set->unfinished_files && whole;
    set->lacks_only_shards = !set->unfinished_files && !whole;
    return true;
}

static bool merge(const arguments *arguments, error_info *error) {
    const char *path = argument(arguments, "output");
    if (!path)
        return FAIL(error, ERROR_INPUT,
                    "-o is missing: name the merged file, or - for standard output");
    result_set set = {0};
    output output = {0};
    const bool ok = output_open(&output, path, error) &&
                    output_claim(&output, RESULTS_FORMAT, error) &&
                    merge_files(&set, arguments, error) && results_write(&set, &output, error);
    if (ok && output.stream != stdout) {
        const result_view view = view_new(&set, set.all);
        tables_print(&view, TABLE_TEXT, stdout);
    }
    return ok;
}

const command merge_command = {
    .name = "merge",
    .summary = "join shards or machines into one result file, and print its table",
    .usage = "FILE… -o FILE",
    .examples = "  pbench merge shard-*.json -o sweep.json\n",
    .options = (const command_option[]){{"output", "FILE",
                                         .help = "the merged file, which may be one of the inputs",
                                         .letter = 'o'},
                                        {0}},
    .files = ANY_FILES,
    .run = merge,
};
