/* For the formats that declare their counts and number their vertices. No count is trusted with
 * memory until the file is long enough to bear it out. */
#ifndef DATASETS_GRAPH_DECLARED_H
#define DATASETS_GRAPH_DECLARED_H

#include "datasets/graph/formats.h"

#include <inttypes.h>

typedef struct {
    uint64_t vertices, entries;
    uint64_t first_id; /* 0 or 1 */
} declared_counts;

/* Starts the collector. The caller has seen that the file can hold the entries. */
bool start_declared(graph_parser *parser, declared_counts counts, error_info *error);

/* Sees to that too, for text. */
bool start_declared_text(graph_parser *parser, declared_counts counts, error_info *error);

/* Takes a field off the row. `what` names it in the message. */
bool take_count(slice *row, const char *what, uint64_t *count, error_info *error);

ALWAYS_INLINE bool add_entry(graph_parser *parser, declared_counts counts, uint64_t from,
                             uint64_t to, error_info *error) {
    const bool from_fits = from - counts.first_id < counts.vertices;
    if (!from_fits || to - counts.first_id >= counts.vertices)
        return FAIL(error, ERROR_INPUT,
                    "id %" PRIu64 " is outside the header's range of %" PRIu64 " to %" PRId64,
                    from_fits ? to : from, counts.first_id,
                    (int64_t)(counts.vertices + counts.first_id) - 1);
    if (parser->collector.list.count == counts.entries)
        return FAIL(error, ERROR_INPUT,
                    "there are more entries than the %" PRIu64 " that the header claims",
                    counts.entries);
    collector_add_numbers(&parser->collector, from, to);
    return true;
}

/* Takes two ids off the row, and adds them. */
bool take_entry(graph_parser *parser, declared_counts counts, slice *row, error_info *error);

bool has_all_entries(const graph_parser *parser, declared_counts counts, error_info *error);

/* For an undirected graph's lists of neighbours: checks that every edge stands at both ends. */
bool expect_listed_twice(graph_parser *parser, error_info *error);

bool check_square(uint64_t rows, uint64_t columns, error_info *error);

/* Checks a list's bounds among the entries, where lists are given by their offsets. */
bool check_offsets(uint64_t begin, uint64_t end, uint64_t entries, error_info *error);

#endif
