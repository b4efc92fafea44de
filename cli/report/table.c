#include "cli/report/table.h"

#include "cli/report/grid.h"
#include "cli/report/units.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    const family *family;
    const result_view *view;
    result_list rows;
    axis_set columns; /* the other axes stand in the heading */
    bool has_transfers, has_scratch, has_several_devices;
    size_t noisy_count;
    grid grid;
} table;

static void print_line(FILE *stream, const char *indent, const char *text) {
    char *line = text_flatten(text_new("%s", text));
    fprintf(stream, "%s%s\n", indent, line);
    free(line);
}

/* The measures of size always get a column, and the other axes when they vary. */
static void print_heading(table *table, FILE *stream) {
    const family *family = table->family;
    const char *heading = family->name;
    for (size_t a = 0; a < family->axis_count; a++) {
        const axis *axis = &family->axes[a];
        const char *value = "";
        for (size_t r = 0; !*value && r < table->rows.count; r++)
            value = result_axis(table->rows.items[r], axis, true);
        if (!*value || axis_named(family, axis->key) != (axis_set)1 << a)
            continue;
        if (a == 0 || axis->replaces || varying_axes(family, (axis_set)1 << a, table->rows))
            table->columns |= (axis_set)1 << a;
        else
            heading = interned("%s, %s %s", heading, axis->key, value);
    }
    const result *first = table->rows.items[0];
    heading = joined(heading, ", input ", params_text(&first->params, "input"));
    if (params_find(&first->params, "cache"))
        heading = interned("%s, %s caches", heading, params_text(&first->params, "cache"));
    heading = interned("%s on %s", heading, first->run->machine.cpu);
    if (results_span_machines(table->view->set))
        heading = interned("%s (%s)", heading, first->run->machine.host);
    print_line(stream, "", heading);
}

/* The devices and the libraries that ran, one per line. */
static void print_notes(table *table, FILE *stream) {
    lookup devices = {0};
    lookup libraries = {0};
    FOR_EACH_RESULT (row, table->rows) {
        const device_times *times = &row->device_times;
        const char *device = interned("device %" PRIu64 ": %s (%s), %s-shaped kernels",
                                      times->index, row->device, times->type, times->shape);
        const char *library = joined(row->algo, ": ", row->library);
        if (*times->shape && lookup_is_new(&devices, device))
            print_line(stream, "  ", device);
        if (*row->library && lookup_is_new(&libraries, library))
            print_line(stream, "  ", library);
    }
    table->has_several_devices = devices.count > 1;
    lookup_free(&devices, NULL);
    lookup_free(&libraries, NULL);
}

static void add_titles(table *table) {
    FOR_EACH_RESULT (row, table->rows) {
        table->has_transfers |= row->on_device;
        table->has_scratch |= result_ok(row) && !isnan(row->scratch_bytes);
    }
    for (size_t a = 0; a < table->family->axis_count; a++) {
        if (table->columns >> a & 1)
            grid_add(&table->grid, CELL_RIGHT, "%s", table->family->axes[a].key);
    }
    grid_add_titles(&table->grid, table->grid.count + 3,
                    interned("algorithm|back end|isa|time|spread|throughput|vs seq%s%s%s",
                             table->family->extras.shows_preparation ? "|preparation" : "",
                             table->has_transfers ? "|with transfers" : "",
                             table->has_scratch ? "|scratch" : ""));
}

static void add_times(table *table, const result *row) {
    grid *grid = &table->grid;
    const result *sequential = view_sequential(table->view, row);
    const double end_to_end_ns = row->on_device ? row->device_times.end_to_end_ns : 0;
    grid_add(grid, CELL_LEFT, "%s", row->isa);
    grid_add(grid, CELL_RIGHT, "%s", format_time(row->time.median).text);
    grid_add(grid, CELL_RIGHT, "%s",
             result_has_interval(row) ? interned("±%.1f%%", 100 * summary_spread(row->time)) : "-");
    grid_add(grid, CELL_RIGHT, "%s", format_rate(row->throughput, row->unit).text);
    grid_add(grid, CELL_RIGHT, "%s",
             sequential ? interned("%.2f×", sequential->time.median / row->time.median) : "");
    if (table->family->extras.shows_preparation)
        grid_add(grid, CELL_RIGHT, "%s", format_time(row->prepare_ns).text);
    if (table->has_transfers)
        grid_add(grid, CELL_RIGHT, "%s",
                 end_to_end_ns > 0 ? format_rate(result_rate_at(row, end_to_end_ns), row->unit).text
                                   : "");
    if (table->has_scratch)
        grid_add(grid, CELL_RIGHT, "%s%s", row->scratch_measured ? "~" : "",
                 row->scratch_bytes < 0x1p63 ? format_bytes((uint64_t)row->scratch_bytes).text
                                             : "");
    if (result_is_noisy(row))
        grid_add(grid, CELL_REST, "noisy");
    table->noisy_count += result_is_noisy(row);
}

static void add_row(table *table, const result *row) {
    grid *grid = &table->grid;
    for (size_t a = 0; a < table->family->axis_count; a++) {
        if (table->columns >> a & 1)
            grid_add(grid, CELL_RIGHT, "%s", result_axis(row, &table->family->axes[a], true));
    }
    grid_add(grid, CELL_LEFT, "%s", joined(row->algo, ": ", row->note));
    if (table->has_several_devices && *row->device_times.type)
        grid_add(grid, CELL_LEFT, "%s #%" PRIu64, result_backend_label(row),
                 row->device_times.index);
    else
        grid_add(grid, CELL_LEFT, "%s", result_backend_label(row));
    if (result_ok(row))
        add_times(table, row);
    else
        grid_add(grid, CELL_REST, "%s: %s", status_names[row->status], row->reason);
    grid_end_row(grid);
}

static void print_table(table *table, FILE *stream) {
    print_heading(table, stream);
    print_notes(table, stream);
    add_titles(table);
    FOR_EACH_RESULT (row, table->rows)
        add_row(table, row);
    fputc('\n', stream);
    grid_print(&table->grid, stream);
    if (table->noisy_count)
        fprintf(stream,
                "\nWarning: %zu of %zu cases are too noisy to trust, with a spread above %d%%. "
                "Raise --max-time, or use a quieter machine.\n",
                table->noisy_count, table->rows.count, NOISY_PERCENT);
    fputc('\n', stream);
}

void table_print(const result_set *set, const family *const *families, FILE *stream) {
    result_view view = view_new(set, set->all);
    group_list machines = results_group(set->all, (grouping){.by = BY_MACHINE});
    for (size_t i = 0; i < machines.count; i++) {
        for (const family *const *family = families; *family; family++) {
            table table = {*family, &view,
                           .rows = results_select(machines.items[i], *family, NULL)};
            if (table.rows.count)
                print_table(&table, stream);
            free(table.rows.items);
        }
    }
    groups_free(&machines);
    view_free(&view);
}
