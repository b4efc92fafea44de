#include "cli/report/rankings.h"

#include "cli/report/ceiling.h"
#include "cli/report/units.h"

#include <math.h>
#include <string.h>

/* Results that differ only in their size and contender, by size. */
typedef struct {
    const family *family;
    const char *name;
    result_list results;
} size_sweep;

static grouping by_contender(const family *family) {
    return (grouping){BY_ALGO | BY_PLACE, family, option_axes(family)};
}

static const char *name_contender(const family *family, const result *item) {
    const char *name = joined(item->algo, " ", result_backend_label(item));
    if (strstr(item->id, "/device="))
        name = joined(name, ", ", item->device);
    return joined(name, ", ", describe_axes(family, option_axes(family), item));
}

/* The holder keeps a size unless the fastest is clear of its interval. */
static const result *winner_among(const family *family, result_list rivals, const result *holder) {
    const result *best = results_fastest(rivals);
    FOR_EACH_RESULT (item, rivals) {
        if (holder && same_group(by_contender(family), item, holder) &&
            result_rate_at(item, item->time.low) >= result_rate_at(best, best->time.high))
            return item;
    }
    return best;
}

static const char *name_sizes(const family *family, const result *from, const char *between,
                              const result *to) {
    return joined(result_axis(from, family->axes, true), between,
                  from == to ? "" : result_axis(to, family->axes, true));
}

static void add_winners(grid *grid, const size_sweep *sweep) {
    const family *family = sweep->family;
    const group_list sizes = results_group(sweep->results, (grouping){0, family, SIZE_AXIS});
    const result *winner = winner_among(family, sizes.items[0], NULL);
    for (size_t next = 1; winner;) {
        const result *first = winner;
        const result *last = NULL;
        double peak = 0;
        do {
            last = winner;
            peak = fmax(peak, last->throughput);
            winner = next < sizes.count ? winner_among(family, sizes.items[next++], last) : NULL;
        } while (winner && same_group(by_contender(family), winner, last));
        GRID_ROW(grid, sweep->name, name_sizes(family, first, " to ", last),
                 name_contender(family, last), format_rate(peak, family->unit).text,
                 winner ? name_sizes(family, last, " → ", winner) : NULL);
    }
}

typedef struct {
    const char *other; /* interned */
    ratio_mean mean;
    double least, most;
} ratio_row;

/* One contender's ratios to each of some others, in the order met. */
typedef struct {
    ratio_row *items;
    size_t count;
} ratio_table;

static void note_ratio(ratio_table *table, const char *other, double ratio) {
    size_t at = 0;
    while (at < table->count && table->items[at].other != other)
        at++;
    if (at == table->count)
        APPEND(*table, (ratio_row){other, .least = ratio, .most = ratio});
    ratio_row *row = &table->items[at];
    ratio_add(&row->mean, ratio);
    row->least = fmin(row->least, ratio);
    row->most = fmax(row->most, ratio);
}

static void add_ratio_rows(grid *grid, const char *sweep, const char *contender,
                           ratio_table table) {
    for (size_t i = 0; i < table.count; i++) {
        const ratio_row *row = &table.items[i];
        GRID_ROW(grid, sweep, contender, row->other, interned("%.3g×", ratio_value(row->mean)),
                 interned("%.3g× to %.3g×", row->least, row->most));
    }
}

static bool is_peer(const result *item) {
    return *item->plugin;
}

/* The same place, or one GPU under OpenCL and CUDA. */
static bool are_rivals(const result *ours, const result *peer) {
    return !is_peer(ours) && (same_group((grouping){.by = BY_PLACE}, ours, peer) ||
                              (strcmp(peer->backend, backend_names[PBENCH_CUDA]) == 0 &&
                               strcmp(ours->device_times.type, "gpu") == 0));
}

static void add_ratios(rankings *tables, const size_sweep *sweep, const ceiling *ceiling) {
    const family *family = sweep->family;
    const result_list all_peers = results_select(sweep->results, NULL, is_peer);
    const group_list peers =
        results_group(all_peers, (grouping){BY_REPEAT, family, SIZE_AXIS | option_axes(family)});
    const group_list contenders = results_group(sweep->results, by_contender(family));
    FOR_EACH_GROUP_OF (results, contenders) {
        const char *name = name_contender(family, results->items[0]);
        ratio_table to_peers = {0};
        ratio_table to_ceiling = {0};
        FOR_EACH_RESULT (item, *results) {
            const result_list here = group_of(&peers, item);
            FOR_EACH_RESULT (peer, here) {
                if (are_rivals(item, peer))
                    note_ratio(&to_peers, name_contender(family, peer),
                               item->throughput / peer->throughput);
            }
            const double share = ceiling_share(ceiling, item);
            if (!isnan(share))
                note_ratio(&to_ceiling, ceiling->study->ceiling, share);
        }
        add_ratio_rows(&tables->peers, sweep->name, name, to_peers);
        add_ratio_rows(&tables->ceiling, sweep->name, name, to_ceiling);
    }
}

static const char *name_sweep(const result_set *set, grouping rule, const result *item) {
    const char *name =
        results_span_machines(set)
            ? interned("%s (machine %zu)", item->run->machine.host, item->run->machine_number + 1)
            : "";
    name = joined(name, ", ", describe_axes(rule.family, rule.axes, item));
    name = joined(name, ", ", params_text(&item->params, "input"));
    name = joined(name, ", ", params_text(&item->params, "cache"));
    return *name ? name : "all";
}

static bool did_work(const result *item) {
    return item->throughput > 0;
}

rankings rankings_new(const result_view *view, const study *study) {
    const family *family = study->family;
    rankings tables = {grid_new(interned("input|%s|fastest|>at best|crossover", family->axes->key)),
                       grid_new("input|ours|peer|>speed ratio|>range"),
                       grid_new("input|algorithm|ceiling|>share|>range")};
    const ceiling ceiling = ceiling_new(view, study);
    const result_list results = results_select(view->timed, family, did_work);
    const group_list sweeps =
        results_group(results, (grouping){BY_MACHINE | BY_INPUT | BY_CACHE, family,
                                          point_axes(family) & ~SIZE_AXIS});
    FOR_EACH_GROUP_OF (next, sweeps) {
        const size_sweep sweep = {family, name_sweep(view->set, sweeps.rule, next->items[0]),
                                  results_sorted(*next, family->axes->key)};
        add_winners(&tables.winners, &sweep);
        add_ratios(&tables, &sweep, &ceiling);
    }
    return tables;
}
