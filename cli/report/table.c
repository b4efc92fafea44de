#include "cli/report/table.h"

#include "cli/report/grid.h"
#include "cli/report/units.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const family *family;
    const result **rows;
    size_t row_count;
    bool *varies; /* per axis; the others stand in the heading */
    bool has_transfers, has_several_devices;
    const result_set *all;
    grid grid;
} table;

/* Finds which axes vary, and returns the others as text. */
static char *settle_axes(table *table) {
    char *fixed = text_new("%s", "");
    for (size_t a = 0; a < table->family->axis_count; a++) {
        const axis *axis = &table->family->axes[a];
        char *first = NULL;
        if (axis->replaces && axis->kind == AXIS_SWITCH) /* it shares its rival's key */
            continue;
        for (size_t r = 0; r < table->row_count; r++) {
            char *label = axis_label_json(axis, table->rows[r]->params, true);
            if (*label && !first) {
                first = label;
                table->varies[a] = a == 0 || axis->replaces;
                continue;
            }
            table->varies[a] |= *label && strcmp(label, first) != 0;
            free(label);
        }
        if (first && !table->varies[a])
            text_append(&fixed, ", %s %s", axis->key, first);
        free(first);
    }
    return fixed;
}

/* The machine's devices and the libraries that ran, one per line. */
static void print_notes(table *table, FILE *stream) {
    lookup seen = {0};
    size_t devices = 0;
    for (size_t r = 0; r < table->row_count; r++) {
        const cJSON *record = table->rows[r]->record;
        const cJSON *times = result_device_times(table->rows[r]);
        table->has_transfers |= times != NULL;
        char *notes[] = {
            text_new("device %" PRIu64 ": %s (%s), %s-shaped kernels",
                     json_integer(times, "device_index"), json_text(record, "device"),
                     json_text(times, "device_type"), json_text(times, "shape")),
            text_new("%s: %s", json_text(record, "algo"), json_text(record, "library"))};
        const bool wanted[] = {json_get(times, "shape"), json_get(record, "library")};
        for (size_t n = 0; n < COUNT_OF(notes); n++) {
            if (wanted[n] && !*lookup_slot(&seen, notes[n])) {
                *lookup_slot(&seen, notes[n]) = table;
                fprintf(stream, "  %s\n", text_flatten(notes[n]));
                devices += n == 0;
            }
            free(notes[n]);
        }
    }
    table->has_several_devices = devices > 1;
    lookup_free(&seen, NULL);
}

static void print_heading(table *table, FILE *stream) {
    const result *first = table->rows[0];
    const cJSON *machine = json_get(first->run, "machine");
    char *fixed = settle_axes(table);
    if (json_get(first->params, "input"))
        text_append(&fixed, ", input %s", json_text(first->params, "input"));
    if (json_get(first->params, "cache"))
        text_append(&fixed, ", %s caches", json_text(first->params, "cache"));
    text_append(&fixed, " on %s", json_text(machine, "cpu"));
    if (table->all->machine_count > 1)
        text_append(&fixed, " (%s)", json_text(machine, "host"));
    fprintf(stream, "%s%s\n", table->family->name, text_flatten(fixed));
    free(fixed);
    print_notes(table, stream);
}

static void add_titles(table *table) {
    for (size_t a = 0; a < table->family->axis_count; a++) {
        if (table->varies[a])
            grid_add(&table->grid, CELL_RIGHT, "%s", table->family->axes[a].key);
    }
    static const char *const titles[] = {"algorithm", "back end",   "isa",   "time",
                                         "spread",    "throughput", "vs seq"};
    for (size_t i = 0; i < COUNT_OF(titles); i++)
        grid_add(&table->grid, i < 3 ? CELL_LEFT : CELL_RIGHT, "%s", titles[i]);
    if (table->family->shows_preparation)
        grid_add(&table->grid, CELL_RIGHT, "preparation");
    if (table->has_transfers)
        grid_add(&table->grid, CELL_RIGHT, "with transfers");
    grid_end_row(&table->grid);
}

static void add_times(table *table, const result *row) {
    grid *grid = &table->grid;
    const char *unit = json_text(row->record, "unit");
    const summary time = result_time(row);
    grid_add(grid, CELL_LEFT, "%s", json_text(row->record, "isa"));
    grid_add(grid, CELL_RIGHT, "%s", format_time(time.median).text);
    grid_add(grid, CELL_RIGHT, "±%.1f%%", 100 * summary_spread(time));
    grid_add(grid, CELL_RIGHT, "%s", format_rate(result_rate_at(row, time.median), unit).text);
    const result *sequential = result_sequential(table->all, row);
    if (sequential && sequential != row)
        grid_add(grid, CELL_RIGHT, "%.2f×", result_time(sequential).median / time.median);
    else
        grid_add(grid, CELL_RIGHT, "%s", "");
    if (table->family->shows_preparation)
        grid_add(grid, CELL_RIGHT, "%s", format_time(json_number(row->record, "prepare_ns")).text);
    const double end_to_end_ns = json_number(result_device_times(row), "end_to_end_ns");
    if (end_to_end_ns > 0)
        grid_add(grid, CELL_RIGHT, "%s",
                 format_rate(result_rate_at(row, end_to_end_ns), unit).text);
}

static void add_row(table *table, const result *row) {
    for (size_t a = 0; a < table->family->axis_count; a++) {
        if (!table->varies[a])
            continue;
        char *label = axis_label_json(&table->family->axes[a], row->params, true);
        grid_add(&table->grid, CELL_RIGHT, "%s", label);
        free(label);
    }
    grid_add(&table->grid, CELL_LEFT, "%s%s%s", json_text(row->record, "algo"),
             json_get(row->record, "note") ? ": " : "", json_text(row->record, "note"));
    char *backend = result_backend_label(row);
    const cJSON *times = result_device_times(row);
    if (table->has_several_devices && json_get(times, "device_index"))
        text_append(&backend, " #%" PRIu64, json_integer(times, "device_index"));
    grid_add(&table->grid, CELL_LEFT, "%s", backend);
    free(backend);
    if (result_ok(row))
        add_times(table, row);
    else
        grid_add(&table->grid, CELL_REST, "%s: %s", json_text(row->record, "status"),
                 json_text(row->record, "reason"));
    grid_end_row(&table->grid);
}

static void print_table(table *table, FILE *stream) {
    table->varies = array_new(table->family->axis_count, sizeof(bool));
    print_heading(table, stream);
    add_titles(table);
    for (size_t r = 0; r < table->row_count; r++)
        add_row(table, table->rows[r]);
    fputc('\n', stream);
    grid_print(&table->grid, stream);
    fputc('\n', stream);
    free(table->varies);
}

void table_print_document(const cJSON *document, const family *const *families, FILE *stream) {
    result_set *set = &(result_set){0};
    results_add(set, document, "");
    const result **rows = array_new(set->count, sizeof(result *));
    for (size_t machine = 0; machine < set->machine_count; machine++) {
        for (const family *const *family = families; *family; family++) {
            table table = {.family = *family, .rows = rows, .all = set};
            for (const result *row = set->items; row < set->items + set->count; row++) {
                if (row->machine == machine && json_is(row->record, "family", (*family)->name))
                    rows[table.row_count++] = row;
            }
            if (table.row_count)
                print_table(&table, stream);
        }
    }
    free(rows);
    results_free(set);
}
