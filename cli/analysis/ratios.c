#include "cli/analysis/ratios.h"

#include "cli/analysis/layout.h"

#include <math.h>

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

static bool is_peer(const result *item) {
    return *item->plugin;
}

/* The same place, or one GPU under OpenCL and CUDA. */
static bool are_rivals(const result *ours, const result *peer) {
    return !is_peer(ours) && (same_group((grouping){.by = BY_PLACE}, ours, peer) ||
                              (runs_on(peer, PBENCH_CUDA) && device_is_gpu(&ours->device)));
}

ratios ratios_new(const result_view *view, const family_guide *guide, result_list results) {
    const ceiling ceiling = ceiling_new(view, guide);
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
                               contender_name(&layout, item), .other = guide->ceiling};
            const result_list copies = ceiling_copies(&ceiling, item);
            if (view->set->has_tuned_runs)
                names.contender = joined(names.contender, ", ", profile_phrase(item));
            if (view->set->has_tuned_runs && copies.count)
                names.other = joined(names.other, ", ", profile_phrase(copies.items[0]));
            note_ratio(&to_ceiling, names, ceiling_share(&ceiling, item));
            FOR_EACH (peer, group_of(&peers, item)) {
                names.other = contender_name(&layout, peer);
                if (are_rivals(item, peer))
                    note_ratio(&to_peers, names, item->throughput / peer->throughput);
            }
        }
    }
    return (ratios){to_peers, to_ceiling};
}
