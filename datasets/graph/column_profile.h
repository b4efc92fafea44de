/* What the columns of a table's first rows hold, as evidence of which are an edge's ends. */
#ifndef DATASETS_GRAPH_COLUMN_PROFILE_H
#define DATASETS_GRAPH_COLUMN_PROFILE_H

#include "datasets/graph/edge_table.h"

/* Whether the first end looks like a row's number, with a pair of vertices after it. */
bool first_end_numbers_rows(const edge_table *table);

/* Finds two columns that have far more values in common than the table's ends have. In a two-mode
 * graph, such as users and items, the ends have none, and small weights match ids by chance; so
 * that takes more evidence. */
bool find_likelier_ends(const edge_table *table, bool may_be_two_mode, size_t ends[2]);

/* Whether the rows may be head, relation and tail: the column after the ends is like the first, and
 * the second has few values in the whole list, or none that the first has. */
bool may_hold_triples(const edge_table *table, const edge_collector *collector,
                      bool ends_are_disjoint);

#endif
