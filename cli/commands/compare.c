#include "cli/commands/command.h"

#include "cli/analysis/group.h"
#include "cli/analysis/ratio_mean.h"
#include "cli/base/units.h"
#include "cli/report/grid.h"

typedef struct {
    const result_set *old, *new;
    const result **partners; /* of each new result */
    bool *taken;             /* of each old one */
} pairing;

static void pair_up(pairing *pairs, uint32_t by) {
    const group_list groups = results_by(pairs->old->all, by);
    FOR_EACH (new, pairs->new->all) {
        const result_list candidates = group_of(&groups, new);
        for (size_t i = 0; i < candidates.count && !pairs->partners[new->position]; i++) {
            const result *old = candidates.items[i];
            pairs->partners[new->position] = pairs->taken[old->position] ? NULL : old;
            pairs->taken[old->position] = true;
        }
    }
}

static void warn_of_differences(lookup *said, const result *old, const result *new) {
    const char *before = generation_text(old->run->machine.generation);
    const char *after = generation_text(new->run->machine.generation);
#define BOTH(member) old->member, new->member
    const char *const facts[][4] = {
        {"machines", "host", BOTH(run->machine.host)},
        {"machines", "cpu", BOTH(run->machine.cpu)},
        {"machines", "generation", *before && *after ? before : after, after},
        {"machines", "kernel", BOTH(run->machine.kernel)},
        {"builds", "commit", BOTH(run->build.commit)},
        {"builds", "compiler", BOTH(run->build.compiler)},
        {"builds", "flags", BOTH(run->build.flags)},
        {"settings", "isa", BOTH(run->settings.isa)},
        {"settings", "shape", BOTH(run->settings.shape)},
        {"settings", "warps", BOTH(run->settings.warps)},
        {"settings", "profile", profile_id(old->run->profile_hash),
         profile_id(new->run->profile_hash)},
        {"inputs", "seed", BOTH(run->seed)},
        {"machines", "device", BOTH(device.name)},
        {"builds", "library", BOTH(library)}};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        const char *text = interned("Warning: the %s differ: %s '%s', then '%s'", facts[i][0],
                                    facts[i][1], facts[i][2], facts[i][3]);
        if (facts[i][2] != facts[i][3] && lookup_is_new(said, text))
            print_line(stdout, "%s", text);
    }
}

static const char *time_or_status(const result *item) {
    if (!item)
        return "-";
    return result_ok(item) ? format_time(item->time.median) : status_names[item->status];
}

static bool names_profiles(const pairing *pairs) {
    return pairs->old->has_tuned_runs || pairs->new->has_tuned_runs;
}

static const char *profile_of(const result *item) {
    return item ? profile_id(item->run->profile_hash) : "-";
}

/* A row may span two profiles, so those have columns and are no part of its name. */
static void add_row(grid *grid, const pairing *pairs, const result *old, const result *new,
                    ratio_mean *mean) {
    GRID_CELLS(grid,
               new ? result_untuned_name(pairs->new, new) : result_untuned_name(pairs->old, old));
    if (names_profiles(pairs))
        GRID_CELLS(grid, profile_of(old), profile_of(new));
    GRID_CELLS(grid, time_or_status(old), time_or_status(new));
    if (!old || !new) {
        grid_add(grid, CELL_REST, "only in the %s file", old ? "old" : "new");
    } else if (result_ok(old) && result_ok(new)) {
        ratio_add(mean, new->time.median / old->time.median);
        GRID_CELLS(grid, interned("%.3f", new->time.median / old->time.median),
                   result_is_noisy(old) || result_is_noisy(new) ? "noisy" : "");
    }
    grid_end_row(grid);
}

static void print_comparison(const pairing *pairs) {
    grid grid = grid_new(names_profiles(pairs) ? "case|old profile|new profile" : "case");
    grid_add_titles(&grid, ">old|>new|>new ÷ old");
    ratio_mean mean = {0};
    FOR_EACH (new, pairs->new->all)
        add_row(&grid, pairs, pairs->partners[new->position], new, &mean);
    FOR_EACH (old, pairs->old->all) {
        if (!pairs->taken[old->position])
            add_row(&grid, pairs, old, NULL, &mean);
    }
    grid_print(&grid, stdout);
    if (mean.count)
        printf("\nThe geometric mean of %s is %.3f; above 1, the new file is "
               "slower.\n",
               counted(mean.count, "time ratio"), ratio_value(mean));
    else
        puts("\nNo case has a time in both files.");
    lookup said = {0};
    FOR_EACH (new, pairs->new->all) {
        if (pairs->partners[new->position])
            warn_of_differences(&said, pairs->partners[new->position], new);
    }
    puts("This can only advise: separate runs differ by more than their intervals show. `pbench "
         "gate` decides.");
}

/* So that a machine has one number in both files. */
static void identify_together(const result_set *old, const result_set *new) {
    run_list runs = COPY_OF(old->runs);
    FOR_EACH (run, new->runs)
        APPEND(runs, run);
    identify_machines(runs);
}

static bool compare(const arguments *arguments, error_info *error) {
    result_set old = {0};
    result_set new = {0};
    if (!read_result_files(&old, KEYS(arguments->files.items[0]), results_read, error) ||
        !read_result_files(&new, KEYS(arguments->files.items[1]), results_read, error))
        return false;
    pairing pairs = {&old, &new, pool_new(new.all.count, sizeof(result *)),
                     pool_new(old.all.count, sizeof(bool))};
    identify_together(&old, &new);
    pair_up(&pairs, BY_ID | BY_REPEAT | BY_MACHINE);
    pair_up(&pairs, BY_ID | BY_REPEAT);
    pair_up(&pairs, BY_ID | BY_REPEAT_NUMBER | BY_MACHINE);
    pair_up(&pairs, BY_ID | BY_REPEAT_NUMBER);
    print_comparison(&pairs);
    return true;
}

const command compare_command = {
    .name = "compare",
    .summary = "show the ratios between two result files",
    .usage = "OLD NEW",
    .examples = "  pbench compare before.json after.json\n",
    .options = (const command_option[]){{0}},
    .files = {2, 2},
    .run = compare,
};
