#include "cli/report/cross_table.h"

#include "cli/analysis/winners.h"
#include "cli/base/units.h"

#include <math.h>

typedef struct {
    const result_view *view;
    layout layout;
    text_list row_keys; /* that get a column each */
    LIST_OF(result_list) rows;
    text_list columns;
} crossing;

/* The one unit for all cells. */
static scaled_unit common_unit(result_list rows) {
    ratio_mean mean = {0};
    const char *unit = "";
    FOR_EACH (row, rows) {
        ratio_add(&mean, row->throughput);
        unit = *row->unit ? row->unit : unit;
    }
    return rate_unit(ratio_value(mean), unit);
}

static const char *key_text(const crossing *table, const result *item, const char *key) {
    return IS_ONE_OF(key, "backend") ? place_name(&table->layout, item) : result_shown(item, key);
}

static const char *column_of(const crossing *table, const result *item) {
    return table->view->series ? key_text(table, item, table->view->series)
                               : contender_name(&table->layout, item);
}

static void cross_contenders(crossing *table, result_list results) {
    const layout *layout = &table->layout;
    table->row_keys =
        keys_join(keys_join(layout->runs, layout->sweep.keys, NULL), KEYS(layout->x), NULL);
    FOR_EACH (sweep, layout_sweeps(layout, results, true)) {
        FOR_EACH (step, results_group(sweep, layout->step))
            APPEND(table->rows, step);
    }
}

/* Every other key that varies gets a column. The back end's takes in the threads and the device. */
static void cross_series(crossing *table, result_list results) {
    const char *series = table->view->series;
    layout *layout = &table->layout;
    layout_hide_followers(layout, results, series);
    layout->hides_threads |= IS_ONE_OF(series, "threads");
    layout->hides_device |= IS_ONE_OF(series, "device");
    const text_list besides = keys_besides(results, series, layout->x);
    const text_list others = WHERE(key, besides, !keys_have(layout->following, key));
    text_list shown = {0};
    FOR_EACH (key, others)
        APPEND(shown, IS_ONE_OF(key, "threads", "device") ? "backend" : key);
    const bool shows_x = table->view->x || !shown.count || key_varies(results, layout->x);
    table->row_keys = keys_join(shown, KEYS(shows_x ? layout->x : NULL), NULL);
    FOR_EACH (sweep, results_group(results, (grouping){0, others})) {
        FOR_EACH (step, results_group(results_sorted(sweep, layout->x),
                                      IS_ONE_OF(layout->x, "backend") &&
                                              (layout->hides_threads || layout->hides_device)
                                          ? (grouping){.by = BY_BACKEND}
                                          : layout->step))
            APPEND(table->rows, step);
    }
}

static lookup cells_of(const crossing *table, result_list row) {
    lookup present = {0};
    FOR_EACH (item, row)
        *lookup_entry(&present, column_of(table, item)) = (void *)item;
    return present;
}

static void add_row(grid *grid, const crossing *table, result_list row, double unit) {
    FOR_EACH (key, table->row_keys)
        GRID_CELLS(grid, table->view->series ? key_text(table, row.items[0], key)
                                             : result_shown(row.items[0], key));
    const lookup present = cells_of(table, row);
    const result_list timed = results_select(row, result_ok);
    FOR_EACH (column, table->columns) {
        const result *item = lookup_find(&present, column);
        const double value = !item                   ? NAN
                             : table->view->baseline ? view_speedup(table->view, item)
                                                     : item->throughput / unit;
        GRID_CELLS(grid, isfinite(value)            ? format_figures(value)
                         : item && !result_ok(item) ? status_names[item->status]
                                                    : "-");
        grid_stress(grid, item && result_leads(item, timed));
    }
    grid_end_row(grid);
}

/* The column that the others are compared with: the baseline's own, or else the first. */
static const char *reference_column(const crossing *table, result_list results) {
    const result_list own = WHERE(item, results, view_baseline(table->view, item) == item);
    const bool is_one =
        own.count && results_group(own, (grouping){0, KEYS(table->view->series)}).count == 1;
    return is_one ? column_of(table, own.items[0]) : table->columns.items[0];
}

static text_list compare_columns(const crossing *table, result_list results) {
    const char *reference = reference_column(table, results);
    sample_list *ratios = pool_new(table->columns.count, sizeof *ratios);
    FOR_EACH (row, table->rows) {
        const lookup present = cells_of(table, results_select(row, result_ok));
        const result *base = lookup_find(&present, reference);
        for (size_t c = 0; base && c < table->columns.count; c++) {
            const result *item = lookup_find(&present, table->columns.items[c]);
            if (item && item != base)
                APPEND(ratios[c], base->time.median / item->time.median);
        }
    }
    text_list sentences = {0};
    for (size_t c = 0; c < table->columns.count; c++) {
        ratio_mean mean = {0};
        samples_sort(&ratios[c]);
        FOR_EACH (ratio, ratios[c])
            ratio_add(&mean, ratio);
        if (!mean.count)
            continue;
        const char *range = interned(" on average, over %zu cases that range from %s to %s",
                                     mean.count, format_ratio(ratios[c].items[0]),
                                     format_ratio(ratios[c].items[ratios[c].count - 1]));
        const char *key =
            IS_ONE_OF(table->view->series, "machine", "algo", "backend", "device", "compiler")
                ? ""
                : table->view->series;
        APPEND(sentences,
               interned("%s is %s as fast as %s%s.", joined(key, " ", table->columns.items[c]),
                        format_ratio(ratio_value(mean)), joined(key, " ", reference),
                        mean.count > 1 ? range : ""));
    }
    return sentences;
}

cross_table cross_table_new(const result_view *view, result_list results) {
    crossing table = {view, .layout = layout_besides(results, view->x, view->series)};
    (view->series ? cross_series : cross_contenders)(&table, results);
    const scaled_unit unit = common_unit(results);
    cross_table made = {.quantity = view->baseline ? joined("speed-up over", " ", view->baseline)
                                                   : joined("throughput in", " ", unit.name),
                        .keys = keys_join(table.row_keys, KEYS(view->series), NULL)};
    FOR_EACH (key, table.row_keys)
        grid_add_title(&made.cells, CELL_RIGHT, key);
    lookup seen = {0};
    FOR_EACH (item, view->series ? results_sorted(results, view->series) : results) {
        if (lookup_is_new(&seen, column_of(&table, item)))
            APPEND(table.columns, column_of(&table, item));
    }
    FOR_EACH (column, table.columns)
        grid_add_title(&made.cells, CELL_RIGHT, column);
    FOR_EACH (row, table.rows)
        add_row(&made.cells, &table, row, unit.size);
    if (view->series)
        made.comparisons = compare_columns(&table, results);
    return made;
}
