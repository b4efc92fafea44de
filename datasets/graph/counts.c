/* The numbers of vertices and edges that some lists have above their edges. */
#include "datasets/graph/ambiguity.h"

#include "datasets/input/numbers.h"

#include <inttypes.h>

/* In a shorter list, a first row is like the counts by chance too often. */
enum { LEAST_COUNTED_ROWS = 8, MAX_COUNTS = 3 };

typedef struct {
    uint64_t rows, least, largest;
} list_extent;

/* An id that is no small number has a handle above them all. */
static list_extent extent_from(const edge_list *list, size_t first) {
    list_extent extent = {list->count - first, UINT64_MAX, 0};
    for (size_t i = first; i < list->count; i++) {
        const edge next = list->edges[i];
        extent.least = min_size(extent.least, min_size(next.from, next.to));
        extent.largest = max_size(extent.largest, max_size(next.from, next.to));
    }
    return extent;
}

static bool is_near(uint64_t a, uint64_t b) {
    return a / 2 <= b && b / 2 <= a;
}

/* Counts go stale when edges are added or cut, so they need only be unlike an edge. */
static bool may_count(uint64_t vertices, uint64_t edges, list_extent rest) {
    if (vertices >= rest.largest)
        return edges > rest.largest || is_near(edges, rest.rows);
    return is_near(edges, rest.rows) &&
           (edges > rest.largest ? is_near(vertices, rest.largest)
                                 : max_size(vertices, edges) < rest.least);
}

static bool first_row_may_count(const edge_list *list, table_row row, size_t usual_width) {
    const size_t width = row_width(row);
    uint64_t counts[MAX_COUNTS] = {0};
    size_t cells = 0;
    while (cells < MAX_COUNTS && slice_to_count(row_take(&row), &counts[cells]))
        cells++;
    /* A date or a time beside them makes it a row like the others. */
    if (list->count <= LEAST_COUNTED_ROWS || cells < 2 || (width == usual_width && width > cells))
        return false;
    const uint64_t edges = counts[cells == MAX_COUNTS && counts[0] == counts[1] ? 2 : 1];
    /* Most first edges show at once that they are no counts. */
    if (!is_near(edges, list->count) &&
        min_size(counts[0], edges) < max_size(list->edges[1].from, list->edges[1].to))
        return false;
    return may_count(counts[0], edges, extent_from(list, 1));
}

static bool check_lone_counts(const edge_list *list, const uint64_t *counts, size_t lines,
                              error_info *error) {
    return counts[0] == list->count || counts[lines - 1] == list->count ||
           (lines == 1 && counts[0] - extent_from(list, 0).largest <= 1) ||
           FAIL(error, ERROR_INPUT,
                "%" PRIu64 " may be a count, but %zu edges follow; is the file cut short? --header "
                "yes passes over it, and --format adjlist reads it as a vertex",
                counts[lines - 1], list->count);
}

bool rule_out_counts(graph_parser *parser, const edge_table *table, error_info *error) {
    const table_layout *layout = &table->layout;
    const edge_list *list = &parser->collector.list;
    const size_t lone_counts = layout->body.tally.skipped[LINE_COUNTS];
    if (parser->reading.text.header != HEADER_AUTO || layout->header_line ||
        parser->collector.failed)
        return true;
    line_reader at = layout->body;
    const bool ok =
        lone_counts
            ? check_lone_counts(list, layout->counts, lone_counts, error)
            : table->ends[0] + table->ends[1] != 1 ||
                  !first_row_may_count(list, table_first_row(layout, &at), layout->width) ||
                  FAIL(error, ERROR_INPUT,
                       "this row may be counts and not an edge; say which with --header yes or no");
    if (!ok)
        parser->lines = at;
    return ok;
}
