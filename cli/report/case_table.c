#include "cli/report/case_table.h"

#include "cli/analysis/winners.h"
#include "cli/base/units.h"

#include <math.h>
#include <string.h>

typedef struct {
    const result_view *view;
    group_list points; /* of the timed rows */
    layout layout;
} source;

static bool leads(const source *from, const result *row) {
    return result_leads(row, group_of(&from->points, row));
}

static const char *ratio_or_blank(double ratio) {
    return isfinite(ratio) ? format_ratio(ratio) : "";
}

/* ---- A timed row's cells. A column is left out if all of its cells are blank. ---- */

static double mean_time(const result *row) {
    double total = 0;
    FOR_EACH (ns, row->samples)
        total += ns;
    return total / (double)row->samples.count;
}

/* How many repetitions make up for its preparation, against the fastest rival in the same place
 * that prepares in half the time or less. */
static const char *break_even(const source *from, const result *row) {
    const result *other = NULL;
    FOR_EACH (rival, group_of(&from->points, row)) {
        if (2 * rival->prepare_ns < row->prepare_ns &&
            (!other || mean_time(rival) < mean_time(other)) &&
            same_group((grouping){.by = BY_PLACE}, rival, row))
            other = rival;
    }
    if (!other || row->prepare_ns - other->prepare_ns < mean_time(row))
        return "";
    if (ties_with(row, other) && ties_with(other, row))
        return "tie";
    const double count =
        (row->prepare_ns - other->prepare_ns) / (mean_time(other) - mean_time(row));
    return count > 0 && isfinite(count) ? interned("%.0f", ceil(count)) : "never";
}

typedef struct {
    const char *title, *text;
    bool is_brief; /* a brief table has it too */
} cell;

typedef struct {
    cell items[24];
    size_t count;
} cell_list;

static const char *counter(const result *row, const char *key) {
    const double value = params_number(&row->counters, key);
    return isnan(value) ? "" : format_figures(value);
}

static cell_list cells_of(const source *from, const result *row) {
    const family *family = result_family(row);
    const bool prepares = family && family->extras.shows_preparation;
    const char *baseline = from->view->baseline;
    const result *sequential = view_sequential(from->view, row);
    const double transferred = result_rate_at(row, row->device_times.end_to_end_ns);
    const char *scratch = row->scratch_bytes < 0x1p63
                              ? interned("%s%s", row->scratch_measured ? "~" : "",
                                         format_bytes((uint64_t)row->scratch_bytes))
                              : "";
    const cell cells[] = {
        {"isa", row->isa, false},
        {"time", format_time(row->time.median), true},
        {"spread", result_has_interval(row) ? format_spread(row->time) : "-", true},
        {"throughput", format_rate(row->throughput, row->unit), true},
        {"vs seq", sequential ? format_ratio(sequential->time.median / row->time.median) : "",
         false},
        {joined("vs", " ", baseline ? baseline : ""), ratio_or_blank(view_speedup(from->view, row)),
         true},
        {"preparation", prepares ? format_time(row->prepare_ns) : "", true},
        {"break-even", prepares ? break_even(from, row) : "", false},
        {"with transfers", isfinite(transferred) ? format_rate(transferred, row->unit) : "", false},
        {"scratch", scratch, false},
        {"cycles", counter(row, "cycles"), false},
        {"instructions", counter(row, "instructions"), false},
        {"cache misses", counter(row, "cache_misses"), false},
        {"branch misses", counter(row, "branch_misses"), false},
        {"page faults", counter(row, "page_faults"), false},
        {"note", result_is_noisy(row) ? "noisy" : "", false}};
    cell_list list = {.count = COUNT_OF(cells)};
    _Static_assert(sizeof cells <= sizeof list.items, "the cells fit");
    memcpy(list.items, cells, sizeof cells);
    return list;
}

static void add_keys(grid *grid, text_list keys, const result *row) {
    FOR_EACH (key, keys) {
        if (row)
            GRID_CELLS(grid, result_shown(row, key));
        else
            grid_add_title(grid, CELL_RIGHT, key);
    }
}

/* The measures of size always get a column, and the other keys when they vary. */
static text_list case_keys(const source *from, result_list rows, bool brief) {
    const result *first = rows.items[0];
    const axis_list axes = result_axes(first);
    text_list keys = from->layout.runs;
    FOR_EACH_REF (axis, axes) {
        if ((axis == axes.items || (!brief && IS_ONE_OF(axis->replaces, axes.items->option))) &&
            *result_shown(first, axis->key))
            keys = keys_join(keys, KEYS(axis->key), NULL);
    }
    const text_list others = keys_join(point_keys(first), option_keys(first), NULL);
    return keys_join(keys, varying_keys(rows, others), NULL);
}

static void add_kernels(grid *grid, size_t indent, const result *row) {
    FOR_EACH_REF (kernel, result_detail(row, "kernels").rows) {
        for (size_t i = 0; i < indent; i++)
            GRID_CELLS(grid, "");
        grid_add(grid, CELL_REST, "  kernel %s: %s in %.3g launches", params_text(kernel, "name"),
                 format_time(params_number(kernel, "ns")), params_number(kernel, "launches"));
        grid_end_row(grid);
    }
}

static grid list_cases(const source *from, result_list rows, text_list keys, bool brief) {
    grid grid = {0};
    add_keys(&grid, keys, NULL);
    grid_add_titles(&grid, "algorithm|back end");
    cell_list shown = {0};
    FOR_EACH (row, rows) {
        const cell_list cells = result_ok(row) ? cells_of(from, row) : (cell_list){0};
        for (size_t c = 0; c < cells.count; c++) {
            if (*cells.items[c].text && (cells.items[c].is_brief || !brief))
                shown.items[c] = cells.items[c];
        }
    }
    for (size_t c = 0; c < COUNT_OF(shown.items); c++) {
        if (shown.items[c].title)
            grid_add_title(&grid, c ? CELL_RIGHT : CELL_LEFT, shown.items[c].title);
    }
    if (grid.title_count == keys.count + 2)
        grid_add_titles(&grid, "status");
    FOR_EACH (row, rows) {
        add_keys(&grid, keys, row);
        GRID_CELLS(&grid, joined(row->algo, ": ", brief ? "" : row->note));
        grid_stress(&grid, leads(from, row));
        GRID_CELLS(&grid, place_name(&from->layout, row));
        const cell_list cells = result_ok(row) ? cells_of(from, row) : (cell_list){0};
        for (size_t c = 0; c < cells.count; c++) {
            if (shown.items[c].title)
                GRID_CELLS(&grid, cells.items[c].text);
        }
        if (!result_ok(row))
            grid_add(&grid, CELL_REST, "%s",
                     joined(status_names[row->status], ": ", brief ? "" : row->reason));
        grid_end_row(&grid);
        if (!brief && row->run->settings.counters)
            add_kernels(&grid, keys.count, row);
    }
    return grid;
}

grid case_table(const result_view *view, result_list rows, bool brief, text_list *keys) {
    const source from = {
        view, results_by(results_select(rows, result_ok), BY_POINT | BY_MACHINE | BY_RERUN),
        layout_new(rows, "algo")};
    *keys = case_keys(&from, rows, brief);
    return list_cases(&from, rows, *keys, brief);
}
