#include "cli/report/standings.h"

#include "cli/measure/stats.h"
#include "cli/report/units.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <math.h>
#include <stdlib.h>

/* Results that differ only in their size, contender and case options, by size. */
typedef struct {
    char *name;
    const result **results;
    size_t count;
} ladder;

static double size_of(const result *item, const family *family) {
    const double size = json_number(item->params, family->axes[0].key);
    return isnan(size) ? 0 : size;
}

static int compare_sizes(const void *left, const void *right, void *family) {
    const result *a = *(const result *const *)left;
    const result *b = *(const result *const *)right;
    const double difference = size_of(a, family) - size_of(b, family);
    return difference != 0 ? (difference > 0) - (difference < 0) : (a > b) - (a < b);
}

static char *name_ladder(const result_set *set, const family *family, const result *item) {
    char *name = text_new(
        "%s", set->machine_count > 1 ? json_text(json_get(item->run, "machine"), "host") : "");
    if (set->machine_count > 1)
        text_append(&name, " (machine %zu)", item->machine + 1);
    for (const axis *axis = family->axes + 1; axis < family->axes + family->axis_count; axis++) {
        char *label = axis_label_json(axis, item->params, true);
        if (*label && !axis->flags && !axis->replaces)
            text_append(&name, "%s%s %s", *name ? ", " : "", axis->key, label);
        free(label);
    }
    text_join(&name, ", ", json_text(item->params, "input"));
    text_join(&name, ", ", json_text(item->params, "cache"));
    return name;
}

static void for_each_ladder(grid *grid, const result_set *set, const family *family,
                            void (*add_rows)(struct grid *, const result_set *,
                                             const struct family *, const ladder *),
                            const result_set *copies) {
    ladder *ladders = array_new(set->count, sizeof *ladders);
    size_t count = 0;
    lookup known = {0};
    for (const result *item = set->items; item < set->items + set->count; item++) {
        if (!result_ok(item) || !json_is(item->record, "family", family->name) ||
            result_throughput(item) <= 0)
            continue;
        char *name = name_ladder(set, family, item);
        ladder **home = (ladder **)lookup_slot(&known, name);
        if (!*home) {
            *home = &ladders[count++];
            (*home)->name = text_new("%s", *name ? name : "all");
        }
        free(name);
        (*home)->results = array_grow((*home)->results, (*home)->count, sizeof(result *));
        (*home)->results[(*home)->count++] = item;
    }
    for (ladder *next = ladders; next < ladders + count; next++) {
        qsort_r(next->results, next->count, sizeof(result *), compare_sizes, (void *)family);
        add_rows(grid, copies, family, next);
        free(next->name);
        free(next->results);
    }
    lookup_free(&known, NULL);
    free(ladders);
}

static char *name_contender(const family *family, const result *item) {
    char *name = text_new("%s", json_text(item->record, "algo"));
    char *backend = result_backend_label(item);
    text_join(&name, " ", backend);
    free(backend);
    if (strstr(json_text(item->record, "id"), "/device="))
        text_join(&name, ", ", json_text(item->record, "device"));
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        char *label = axis_label_json(axis, item->params, true);
        if (*label && axis->flags)
            text_append(&name, ", %s %s", axis->key, label);
        free(label);
    }
    return name;
}

static bool same_place(const result *a, const result *b) {
    return json_is(a->record, "backend", json_text(b->record, "backend")) &&
           json_is(a->record, "device", json_text(b->record, "device")) &&
           json_integer(a->record, "threads") == json_integer(b->record, "threads");
}

static bool same_options(const family *family, const result *a, const result *b) {
    bool alike = true;
    for (const axis *axis = family->axes; alike && axis < family->axes + family->axis_count;
         axis++) {
        if (!axis->flags)
            continue;
        char *labels[] = {axis_label_json(axis, a->params, false),
                          axis_label_json(axis, b->params, false)};
        alike = strcmp(labels[0], labels[1]) == 0;
        free(labels[0]);
        free(labels[1]);
    }
    return alike;
}

static bool same_contender(const family *family, const result *a, const result *b) {
    return json_is(a->record, "algo", json_text(b->record, "algo")) && same_place(a, b) &&
           same_options(family, a, b);
}

/* Where the results of the size at `first` end. */
static size_t rung_end(const ladder *ladder, const family *family, size_t first) {
    size_t end = first;
    while (end < ladder->count &&
           size_of(ladder->results[end], family) == size_of(ladder->results[first], family))
        end++;
    return end;
}

static void add_size(grid *grid, const family *family, const result *from, const char *between,
                     const result *to) {
    char *labels[] = {axis_label_json(family->axes, from->params, true),
                      axis_label_json(family->axes, to->params, true)};
    grid_add(grid, CELL_LEFT, "%s%s%s", labels[0], from == to ? "" : between,
             from == to ? "" : labels[1]);
    free(labels[0]);
    free(labels[1]);
}

/* The holder keeps a size unless the fastest is clear of its interval. */
static const result *winner_of(const ladder *ladder, const family *family, size_t first, size_t end,
                               const result *holder) {
    const result *best = ladder->results[first];
    for (size_t i = first; i < end; i++)
        best = result_throughput(ladder->results[i]) > result_throughput(best) ? ladder->results[i]
                                                                               : best;
    for (size_t i = first; holder && i < end; i++) {
        const result *item = ladder->results[i];
        if (same_contender(family, item, holder) &&
            result_rate_at(item, result_time(item).low) >=
                result_rate_at(best, result_time(best).high))
            return item;
    }
    return best;
}

static void add_winners(grid *grid, const result_set *set, const family *family,
                        const ladder *ladder) {
    (void)set;
    const result *from = NULL;
    const result *last = NULL;
    double peak = 0;
    for (size_t first = 0, end = 0;; first = end) {
        end = rung_end(ladder, family, first);
        const result *winner = first < end ? winner_of(ladder, family, first, end, last) : NULL;
        if (last && (!winner || !same_contender(family, winner, last))) {
            char *name = name_contender(family, last);
            grid_add(grid, CELL_LEFT, "%s", ladder->name);
            add_size(grid, family, from, " to ", last);
            grid_add(grid, CELL_LEFT, "%s", name);
            grid_add(grid, CELL_RIGHT, "%s", format_rate(peak, family->unit).text);
            if (winner)
                add_size(grid, family, last, " → ", winner);
            grid_end_row(grid);
            free(name);
            from = NULL;
        }
        if (!winner)
            return;
        peak = fmax(from ? peak : 0, result_throughput(winner));
        from = from ? from : winner;
        last = winner;
    }
}

void standings_winners(grid *grid, const result_set *set, const family *family) {
    grid_add_titles(grid, (const char *const[]){"input", family->axes[0].key, "fastest", "at best",
                                                "crossover", NULL});
    for_each_ladder(grid, set, family, add_winners, NULL);
}

/* Ratios gathered under a pair of names, in the order met. */
static void note_ratio(cJSON *rows, const family *family, const result *ours, const char *other,
                       double ratio) {
    char *name = name_contender(family, ours);
    cJSON *mine = json_get(rows, name) ? json_get(rows, name) : cJSON_AddObjectToObject(rows, name);
    cJSON *list =
        json_get(mine, other) ? json_get(mine, other) : cJSON_AddArrayToObject(mine, other);
    cJSON_AddItemToArray(list, cJSON_CreateNumber(ratio));
    free(name);
}

static void add_ratio_rows(grid *grid, const ladder *ladder, cJSON *rows) {
    for (const cJSON *mine = rows->child; mine; mine = mine->next) {
        for (const cJSON *list = mine->child; list; list = list->next) {
            ratio_mean mean = {0};
            double least = INFINITY;
            double most = 0;
            for (const cJSON *ratio = list->child; ratio; ratio = ratio->next) {
                ratio_add(&mean, ratio->valuedouble);
                least = fmin(least, ratio->valuedouble);
                most = fmax(most, ratio->valuedouble);
            }
            grid_add(grid, CELL_LEFT, "%s", ladder->name);
            grid_add(grid, CELL_LEFT, "%s", mine->string);
            grid_add(grid, CELL_LEFT, "%s", list->string);
            grid_add(grid, CELL_RIGHT, "%.3g×", ratio_value(mean));
            grid_add(grid, CELL_RIGHT, "%.3g× to %.3g×", least, most);
            grid_end_row(grid);
        }
    }
    cJSON_Delete(rows);
}

/* The same case options, and the same back end; or one GPU under OpenCL and CUDA. */
static bool are_rivals(const family *family, const result *ours, const result *peer) {
    const bool together =
        same_place(ours, peer) || (json_is(peer->record, "backend", "cuda") &&
                                   json_is(result_device_times(ours), "device_type", "gpu"));
    return together && same_options(family, ours, peer) && ours->repeat == peer->repeat;
}

static void add_peers(grid *grid, const result_set *set, const family *family,
                      const ladder *ladder) {
    (void)set;
    cJSON *rows = cJSON_CreateObject();
    for (size_t first = 0, end = 0; first < ladder->count; first = end) {
        end = rung_end(ladder, family, first);
        for (size_t p = first; p < end; p++) {
            const result *peer = ladder->results[p];
            char *name = name_contender(family, peer);
            for (size_t i = first; json_get(peer->record, "plugin") && i < end; i++) {
                const result *ours = ladder->results[i];
                if (!json_get(ours->record, "plugin") && are_rivals(family, ours, peer))
                    note_ratio(rows, family, ours, name,
                               result_throughput(ours) / result_throughput(peer));
            }
            free(name);
        }
    }
    add_ratio_rows(grid, ladder, rows);
}

void standings_peers(grid *grid, const result_set *set, const family *family) {
    grid_add_titles(grid,
                    (const char *const[]){"input", "ours", "peer", "speed ratio", "range", NULL});
    for_each_ladder(grid, set, family, add_peers, NULL);
}

/* Of a set of copies, the one on the same back end that moves about as many bytes, within a factor
 * of two. */
static const result *matching_copy(const result_set *set, const result *item, double bytes) {
    const result *nearest = NULL;
    double least = 1;
    for (const result *copy = set->items; copy < set->items + set->count; copy++) {
        const double distance = fabs(log2(2 * json_number(copy->params, "size") / bytes));
        if (distance <= least && copy->machine == item->machine && same_place(copy, item) &&
            json_is(copy->params, "cache", json_text(item->params, "cache"))) {
            least = distance;
            nearest = copy;
        }
    }
    return nearest;
}

static void add_ceiling(grid *grid, const result_set *set, const family *family,
                        const ladder *ladder) {
    cJSON *rows = cJSON_CreateObject();
    for (size_t i = 0; family->traffic && i < ladder->count; i++) {
        const result *item = ladder->results[i];
        const double bytes_per_second = result_throughput(item) * family->traffic(item->params);
        const result *copy =
            matching_copy(set, item, bytes_per_second * result_time(item).median / 1e9);
        if (copy)
            note_ratio(rows, family, item, "copy",
                       bytes_per_second / (2 * result_throughput(copy)));
    }
    add_ratio_rows(grid, ladder, rows);
}

void standings_ceiling(grid *grid, const result_set *set, const family *family,
                       const struct family *ceiling) {
    grid_add_titles(grid,
                    (const char *const[]){"input", "algorithm", "ceiling", "share", "range", NULL});
    result_set copies = {.items = array_new(set->count, sizeof(result))};
    for (const result *item = set->items; item < set->items + set->count; item++) {
        if (result_ok(item) && json_is(item->record, "algo", ceiling->name))
            copies.items[copies.count++] = *item;
    }
    for_each_ladder(grid, set, family, add_ceiling, &copies);
    free(copies.items);
}
