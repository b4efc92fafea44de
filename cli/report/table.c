#include "cli/report/table.h"

#include "cli/report/grid.h"
#include "cli/report/units.h"

#include <inttypes.h>
#include <math.h>

typedef struct {
    const family *family;
    const result_view *view;
    result_list rows;
    axis_set columns; /* the other axes stand in the heading */
    bool has_transfers, has_scratch, has_several_devices;
} table;

/* The measures of size always get a column, and the other axes when they vary. Returns the titles
 * of those columns. */
static const char *print_heading(table *table, FILE *stream) {
    const family *family = table->family;
    const char *heading = family->name;
    const char *titles = "";
    for (size_t a = 0; a < family->axis_count; a++) {
        const axis *axis = &family->axes[a];
        const char *value = "";
        for (size_t r = 0; !*value && r < table->rows.count; r++)
            value = result_axis(table->rows.items[r], axis, true);
        if (!*value || axis_named(family, axis->key) != (axis_set)1 << a)
            continue;
        if (a == 0 || axis->replaces || varying_axes(family, (axis_set)1 << a, table->rows)) {
            table->columns |= (axis_set)1 << a;
            titles = interned("%s>%s|", titles, axis->key);
        } else {
            heading = interned("%s, %s %s", heading, axis->key, value);
        }
    }
    const result *first = table->rows.items[0];
    heading = joined(heading, ", input ", params_text(&first->params, "input"));
    if (params_find(&first->params, "cache"))
        heading = interned("%s, %s caches", heading, params_text(&first->params, "cache"));
    print_line(stream, "%s on %s", heading,
               result_at_host(table->view->set, first, first->run->machine.cpu));
    return titles;
}

/* The devices and the libraries that ran, one per line. */
static void print_notes(table *table, FILE *stream) {
    lookup devices = {0};
    lookup libraries = {0};
    FOR_EACH_RESULT (row, table->rows) {
        const device_times *times = &row->device_times;
        const char *device = interned("device %" PRIu64 ": %s (%s), %s-shaped kernels",
                                      times->index, row->device, times->type, times->shape);
        device = joined(device, ", --warps ", times->warps);
        const char *library = joined(row->algo, ": ", row->library);
        if (*times->shape && lookup_is_new(&devices, device))
            print_line(stream, "  %s", device);
        if (*row->library && lookup_is_new(&libraries, library))
            print_line(stream, "  %s", library);
        table->has_transfers |= row->on_device;
        table->has_scratch |= result_ok(row) && !isnan(row->scratch_bytes);
    }
    table->has_several_devices = devices.count > 1;
}

static void add_times(grid *grid, const table *table, const result *row) {
    const result *sequential = view_sequential(table->view, row);
    const double with_transfers = result_rate_at(row, row->device_times.end_to_end_ns);
    GRID_CELLS(grid, row->isa, format_time(row->time.median).text,
               result_has_interval(row) ? format_spread(row->time) : "-",
               format_rate(row->throughput, row->unit).text,
               sequential ? interned("%.2f×", sequential->time.median / row->time.median) : "");
    if (table->family->extras.shows_preparation)
        GRID_CELLS(grid, format_time(row->prepare_ns).text);
    if (table->has_transfers)
        GRID_CELLS(grid,
                   isfinite(with_transfers) ? format_rate(with_transfers, row->unit).text : "");
    if (table->has_scratch)
        grid_add(grid, CELL_RIGHT, "%s%s", row->scratch_measured ? "~" : "",
                 row->scratch_bytes < 0x1p63 ? format_bytes((uint64_t)row->scratch_bytes).text
                                             : "");
    GRID_CELLS(grid, result_is_noisy(row) ? "noisy" : "");
}

static void add_row(grid *grid, const table *table, const result *row) {
    for (size_t a = 0; a < table->family->axis_count; a++) {
        const axis *axis = &table->family->axes[a];
        const char *label = result_axis(row, axis, true);
        if (table->columns >> a & 1)
            GRID_CELLS(grid, *label || !axis->implied ? label : axis->implied);
    }
    const char *backend = result_backend_label(row);
    if (table->has_several_devices && *row->device_times.type)
        backend = interned("%s #%" PRIu64, backend, row->device_times.index);
    GRID_CELLS(grid, joined(row->algo, ": ", row->note), backend);
    if (result_ok(row))
        add_times(grid, table, row);
    else
        grid_add(grid, CELL_REST, "%s: %s", status_names[row->status], row->reason);
    grid_end_row(grid);
}

static void print_table(table *table, FILE *stream) {
    const char *axes = print_heading(table, stream);
    print_notes(table, stream);
    grid grid = grid_new(interned(
        "%salgorithm|back end|isa|>time|>spread|>throughput|>vs seq%s%s%s", axes,
        table->family->extras.shows_preparation ? "|>preparation" : "",
        table->has_transfers ? "|>with transfers" : "", table->has_scratch ? "|>scratch" : ""));
    FOR_EACH_RESULT (row, table->rows)
        add_row(&grid, table, row);
    fputc('\n', stream);
    grid_print(&grid, stream);
    const size_t noisy = results_select(table->rows, NULL, result_is_noisy).count;
    if (noisy)
        fprintf(stream,
                "\nWarning: %zu of %zu cases are too noisy to trust, with a spread above %d%%. "
                "Raise --max-time, or use a quieter machine.\n",
                noisy, table->rows.count, NOISY_PERCENT);
    fputc('\n', stream);
}

void table_print(const result_set *set, const family *const *families, FILE *stream) {
    const result_view view = view_new(set, set->all);
    const group_list machines = results_group(set->all, (grouping){.by = BY_MACHINE});
    FOR_EACH_GROUP_OF (machine, machines) {
        for (const family *const *family = families; *family; family++) {
            table table = {*family, &view, .rows = results_select(*machine, *family, NULL)};
            if (table.rows.count)
                print_table(&table, stream);
        }
    }
}
