#include "cli/commands/command.h"

#include "cli/report/grid.h"
#include "cli/report/units.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const result_set *old, *new;
    const result **partners; /* of each new result */
    bool *taken;             /* of each old one */
} pairing;

static char *pairing_key(const result *item, bool same_machine) {
    const cJSON *machine = same_machine ? json_get(item->run, "machine") : NULL;
    return text_new("%s/%s/%u/%s", json_text(machine, "host"), json_text(machine, "cpu"),
                    item->repeat, json_text(item->record, "id"));
}

static void pair_up(pairing *pairs, bool same_machine) {
    lookup waiting = {0};
    for (size_t i = pairs->old->count; i-- > 0;) {
        char *key = pairing_key(&pairs->old->items[i], same_machine);
        if (!pairs->taken[i])
            *lookup_slot(&waiting, key) = &pairs->old->items[i];
        free(key);
    }
    for (size_t i = 0; i < pairs->new->count; i++) {
        char *key = pairing_key(&pairs->new->items[i], same_machine);
        const result *old = pairs->partners[i] ? NULL : lookup_find(&waiting, key);
        if (old && !pairs->taken[old - pairs->old->items]) {
            pairs->taken[old - pairs->old->items] = true;
            pairs->partners[i] = old;
        }
        free(key);
    }
    lookup_free(&waiting, NULL);
}

static void warn_if_differing(lookup *said, const char *what, const cJSON *old, const cJSON *new,
                              const char *key) {
    if (json_is(old, key, json_text(new, key)))
        return;
    char *text = text_flatten(text_new("Warning: the %s differ: %s '%s', then '%s'", what, key,
                                       json_text(old, key), json_text(new, key)));
    if (!lookup_find(said, text))
        puts(text);
    *lookup_slot(said, text) = said;
    free(text);
}

static void warn_of_differences(lookup *said, const result *old, const result *new) {
    static const char *const fields[][3] = {
        {"machines", "machine", "host"},   {"machines", "machine", "cpu"},
        {"machines", "machine", "kernel"}, {"builds", "build", "commit"},
        {"builds", "build", "compiler"},   {"builds", "build", "flags"},
        {"settings", "settings", "isa"},   {"settings", "settings", "shape"}};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        warn_if_differing(said, fields[i][0], json_get(old->run, fields[i][1]),
                          json_get(new->run, fields[i][1]), fields[i][2]);
    warn_if_differing(said, "inputs", old->run, new->run, "seed");
    warn_if_differing(said, "machines", old->record, new->record, "device");
    warn_if_differing(said, "builds", old->record, new->record, "library");
}

static void add_time(grid *grid, const result *item) {
    grid_add(grid, CELL_RIGHT, "%s",
             !item             ? "-"
             : result_ok(item) ? format_time(result_time(item).median).text
                               : json_text(item->record, "status"));
}

/* The ratio, or NaN. */
static double add_row(grid *grid, const result_set *set, const result *old, const result *new) {
    char *name = result_name(set, new ? new : old);
    grid_add(grid, CELL_LEFT, "%s", name);
    free(name);
    add_time(grid, old);
    add_time(grid, new);
    const double ratio = old && new &&result_ok(old) && result_ok(new)
                             ? result_time(new).median / result_time(old).median
                             : NAN;
    if (!isnan(ratio))
        grid_add(grid, CELL_RIGHT, "%.3f", ratio);
    else if (!old || !new)
        grid_add(grid, CELL_REST, "only in %s", old ? "the old file" : "the new file");
    grid_end_row(grid);
    return ratio;
}

static void print_comparison(const pairing *pairs) {
    grid grid = {0};
    for (const char *const *title = (const char *const[]){"case", "old", "new", "new ÷ old", NULL};
         *title; title++)
        grid_add(&grid, grid.count ? CELL_RIGHT : CELL_LEFT, "%s", *title);
    grid_end_row(&grid);
    ratio_mean mean = {0};
    for (size_t i = 0; i < pairs->new->count; i++)
        ratio_add(&mean, add_row(&grid, pairs->new, pairs->partners[i], &pairs->new->items[i]));
    for (size_t i = 0; i < pairs->old->count; i++) {
        if (!pairs->taken[i])
            add_row(&grid, pairs->old, &pairs->old->items[i], NULL);
    }
    grid_print(&grid, stdout);
    if (mean.count)
        printf(
            "\nThe geometric mean of %zu time ratios is %.3f; above 1, the new file is slower.\n",
            mean.count, ratio_value(mean));
    else
        puts("\nNo case has a time in both files.");
    lookup said = {0};
    for (size_t i = 0; i < pairs->new->count; i++) {
        if (pairs->partners[i])
            warn_of_differences(&said, pairs->partners[i], &pairs->new->items[i]);
    }
    lookup_free(&said, NULL);
    puts("This can only advise: separate runs differ by more than their intervals show. `pbench "
         "gate` decides.");
}

static bool compare(const arguments *arguments, pb_error *error) {
    result_set old = {0};
    result_set new = {0};
    const bool ok = results_read(&old, arguments->files[0], error) &&
                    results_read(&new, arguments->files[1], error);
    if (ok) {
        pairing pairs = {&old, &new, array_new(new.count, sizeof(result *)),
                         array_new(old.count, sizeof(bool))};
        pair_up(&pairs, true);
        pair_up(&pairs, false);
        print_comparison(&pairs);
        free(pairs.partners);
        free(pairs.taken);
    }
    results_free(&old);
    results_free(&new);
    return ok;
}

const command compare_command = {
    .name = "compare",
    .summary = "show the ratios between two result files",
    .usage = "OLD NEW",
    .examples = "  pbench compare before.json after.json\n",
    .options = (const command_option[]){{0}},
    .min_files = 2,
    .max_files = 2,
    .run = compare,
};
