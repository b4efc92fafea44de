#include "cli/report/table.h"

#include "cli/base/units.h"
#include "cli/report/answer.h"
#include "cli/report/export.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

const char *const table_format_names[] = {"text", "markdown", "latex", "csv", NULL};

typedef struct {
    const result_view *view;
    group_list points; /* of the timed rows */
    layout layout;
} source;

static bool leads(const source *from, const result *row) {
    const result_list rivals = group_of(&from->points, row);
    return result_ok(row) && rivals.count > 1 && ties_with(row, results_fastest(rivals));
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

/* ---- A column for each contender ---- */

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

static grid cross_cases(const source *from, result_list rows, text_list keys,
                        const char **heading) {
    const layout *layout = &from->layout;
    const char *baseline = from->view->baseline;
    const scaled_unit unit = common_unit(rows);
    *heading = interned("%s: %s %s", *heading, baseline ? "speed-up over" : "throughput in",
                        baseline ? baseline : unit.name);
    grid grid = {0};
    add_keys(&grid, keys, NULL);
    lookup columns = {0};
    FOR_EACH (row, rows) {
        if (lookup_is_new(&columns, contender_name(layout, row)))
            grid_add_title(&grid, CELL_RIGHT, contender_name(layout, row));
    }
    FOR_EACH_REF (sweep, layout_sweeps(layout, rows, true)) {
        FOR_EACH_REF (step, results_group(*sweep, layout->step)) {
            add_keys(&grid, keys, step->items[0]);
            lookup present = {0};
            FOR_EACH (row, *step)
                *lookup_entry(&present, contender_name(layout, row)) = (void *)row;
            for (size_t c = keys.count; c < grid.title_count; c++) {
                const result *row = lookup_find(&present, grid.items[c].text);
                const double value = !row       ? NAN
                                     : baseline ? view_speedup(from->view, row)
                                                : row->throughput / unit.size;
                GRID_CELLS(&grid, isfinite(value)          ? format_figures(value)
                                  : row && !result_ok(row) ? status_names[row->status]
                                                           : "-");
                grid_stress(&grid, row && leads(from, row));
            }
            grid_end_row(&grid);
        }
    }
    return grid;
}

/* ---- Whole tables ---- */

static text_list notes_on(result_list rows) {
    lookup seen = {0};
    text_list notes = {0};
    FOR_EACH (row, rows) {
        const device_times *times = &row->device_times;
        const char *device =
            interned("device %" PRIu64 ": %s (%s), %s-shaped kernels", row->device.index,
                     row->device.name, row->device.type, times->shape);
        device = joined(device, ", --warps ", times->warps);
        const char *library = joined(row->algo, ": ", row->library);
        if (*times->shape && lookup_is_new(&seen, device))
            APPEND(notes, device);
        if (*row->library && lookup_is_new(&seen, library))
            APPEND(notes, library);
        if (row->counters.count && lookup_is_new(&seen, ""))
            APPEND(notes, interned("counters are for each item, as in %s", row->unit));
    }
    return notes;
}

table table_new(const result_view *view, result_list rows, bool brief) {
    const result_list timed = results_select(rows, result_ok);
    const result_list along = view->x ? results_having(rows, view->x) : (result_list){0};
    const source from = {view, results_by(timed, BY_POINT | BY_MACHINE | BY_RERUN),
                         layout_new(along.count ? along : rows, along.count ? view->x : "algo")};
    const layout *layout = &from.layout;
    const text_list keys =
        along.count
            ? keys_join(keys_join(layout->runs, layout->sweep.keys, NULL), KEYS(view->x), NULL)
            : case_keys(&from, rows, brief);
    table made = {view_heading(view, rows, keys), .notes = notes_on(rows)};
    made.cases = along.count ? cross_cases(&from, along, keys, &made.heading)
                             : list_cases(&from, rows, keys, brief);
    return made;
}

static void print_plain(const table *table, const answer *answer, result_list rows, FILE *stream) {
    print_line(stream, "%s", table->heading);
    FOR_EACH (note, table->notes)
        print_line(stream, "  %s", note);
    fputc('\n', stream);
    grid_print(&table->cases, stream);
    const size_t noisy = results_select(rows, result_is_noisy).count;
    if (noisy)
        fprintf(stream,
                "\nWarning: %zu of %zu cases are too noisy to trust, with a spread above %d%%. "
                "Raise --max-time, or use a quieter machine.\n",
                noisy, rows.count, NOISY_PERCENT);
    if (answer->points.count > 2 * answer->points.title_count) { /* one point needs no table */
        fputc('\n', stream);
        grid_print(&answer->points, stream);
    }
    fputs(answer->sentences.count ? "\n" : "", stream);
    FOR_EACH (sentence, answer->sentences)
        print_line(stream, "%s", sentence);
}

static void print_markdown(const table *table, const answer *answer, FILE *stream) {
    markdown_readable(stream, table->heading);
    fputs("\n\n", stream);
    grid_print_markdown(&table->cases, markdown_readable, stream);
    for (size_t i = 0; i < answer->sentences.count; i++) {
        fputs(i ? "- " : "\n- ", stream);
        markdown_readable(stream, answer->sentences.items[i]);
        fputc('\n', stream);
    }
}

void tables_print(const result_view *view, size_t format, FILE *stream) {
    if (format == TABLE_CSV) {
        export_print(view, EXPORT_CSV, stream);
        return;
    }
    FOR_EACH_REF (rows, view_parts(view, view->all)) {
        const table table = table_new(view, *rows, format != TABLE_TEXT);
        const answer answer = answer_new(view, *rows);
        const char *bold =
            answer.sentences.count ? ". Bold marks the fastest, and those that tie with it." : ".";
        if (format == TABLE_TEXT)
            print_plain(&table, &answer, *rows, stream);
        else if (format == TABLE_MARKDOWN)
            print_markdown(&table, &answer, stream);
        else
            grid_print_latex(&table.cases, joined(table.heading, "", bold), stream);
        fputc('\n', stream);
    }
}
