#include "cli/report/ratios.h"

#include "cli/report/layout.h"
#include "cli/report/units.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *sweep, *contender, *other;
    ratio_mean mean;
    double least, most;
} ratio_row;

typedef struct {
    LIST_OF(ratio_row *) rows;
    lookup by_names;
} ratio_list;

static void note_ratio(ratio_list *list, ratio_row names, double ratio) {
    if (!(ratio > 0 && isfinite(ratio)))
        return;
    void **entry = lookup_entry(&list->by_names,
                                interned("%s\n%s\n%s", names.sweep, names.contender, names.other));
    if (!*entry) {
        names.least = ratio;
        APPEND(list->rows, *entry = POOLED(names));
    }
    ratio_row *row = *entry;
    ratio_add(&row->mean, ratio);
    row->least = fmin(row->least, ratio);
    row->most = fmax(row->most, ratio);
}

static grid tabulate(const ratio_list *list, const char *titles) {
    grid grid = grid_new(titles);
    FOR_EACH (row, list->rows) {
        GRID_ROW(&grid, *row->sweep ? row->sweep : "all", row->contender, row->other,
                 format_ratio(ratio_value(row->mean)),
                 joined(format_ratio(row->least), " to ", format_ratio(row->most)));
    }
    return grid;
}

static bool is_peer(const result *item) {
    return *item->plugin;
}

/* The same place, or one GPU under OpenCL and CUDA. */
static bool are_rivals(const result *ours, const result *peer) {
    return !is_peer(ours) &&
           (same_group((grouping){.by = BY_PLACE}, ours, peer) ||
            (runs_on(peer, PBENCH_CUDA) && strcmp(ours->device_times.type, "gpu") == 0));
}

ratio_tables ratios_new(const result_view *view, const study *study, result_list results) {
    const ceiling ceiling = ceiling_new(view, study);
    layout layout = layout_new(results, NULL);
    const group_list sweeps = layout_sweeps(&layout, results, false);
    const group_list peers =
        results_by(results_select(results, is_peer), BY_POINT | BY_OPTIONS | BY_RERUN);
    layout.x = NULL;
    ratio_list to_peers = {0};
    ratio_list to_ceiling = {0};
    FOR_EACH_REF (sweep, sweeps) {
        FOR_EACH (item, *sweep) {
            ratio_row names = {describe_keys(item, layout.sweep.keys),
                               contender_name(&layout, item), .other = study->ceiling};
            note_ratio(&to_ceiling, names, ceiling_share(&ceiling, item));
            FOR_EACH (peer, group_of(&peers, item)) {
                names.other = contender_name(&layout, peer);
                if (are_rivals(item, peer))
                    note_ratio(&to_peers, names, item->throughput / peer->throughput);
            }
        }
    }
    return (ratio_tables){tabulate(&to_peers, "input|ours|peer|>speed ratio|>range"),
                          tabulate(&to_ceiling, "input|algorithm|ceiling|>share|>range")};
}
