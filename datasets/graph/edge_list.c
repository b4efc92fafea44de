/* Edge lists: SNAP, KONECT, CSV and TSV. Ids are any text. */
#include "datasets/graph/ambiguity.h"

#include "datasets/support/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LEAST_ROWS_TO_JUDGE = 8 };

typedef struct {
    graph_parser *parser;
    edge_table table;
    graph_comments comments;
    bool has_further_fields; /* some row goes on after its second field */
    bool has_blanks_in_ids;
    bool lists_targets; /* as SIF does, after a source and a relation */
    size_t word_rows, first_word_line, marker_line;
    slice marker;       /* the first id that stands for a missing value or a total */
    table_row last_row; /* of those that were not taken at speed */
    word_counts words;
} list_reader;

static bool is_marker(slice id) {
    return slice_is_missing(id) || slice_is_among(id, "inf total sum") ||
           (*id.begin == '#' && !line_is_comment(id, "#"));
}

/* Where the decimal mark is known, 1.000 or 1,000 is the id 1000. */
static bool read_id(const list_reader *list, slice id, uint64_t *number) {
    const decimal_mark mark = list->table.layout.known_decimal;
    written_number written;
    if (mark && is_digit(*id.begin) && number_read(id, mark, &written) && written.is_grouped &&
        slice_is_empty(written.unit))
        return slice_to_count(slice_of(written.plain), number);
    return slice_to_id(id, number);
}

/* Between semicolons, 1.000 is more often a thousand than the 1 that it is elsewhere. */
static bool rule_out_thousands(const list_reader *list, slice id, error_info *error) {
    written_number written;
    return list->table.layout.separator != ';' || list->table.layout.known_decimal ||
           !slice_ends(id, ".000") || !number_read(id, DECIMAL_POINT, &written) ||
           !written.reads_both_ways ||
           FAIL(error, ERROR_INPUT,
                "'%.*s' may have decimals or thousands; name the decimal mark with --decimal point "
                "or comma",
                SLICE_TEXT(id));
}

static uint32_t handle_of(list_reader *list, table_row row, slice id, bool second_space,
                          bool *is_word) {
    edge_collector *collector = &list->parser->collector;
    uint64_t number = 0;
    const bool whole = read_id(list, id, &number);
    if (whole && !second_space)
        return collector_number(collector, number);
    *is_word |= !whole && !is_digit(id.begin[*id.begin == '-']);
    char digits[24];
    if (whole)
        id = (slice){digits, digits + sprintf(digits, "%" PRIu64, number)};
    const size_t known = collector->names.text_count;
    char *unescaped = whole ? NULL : cell_unescaped(row, id);
    const uint32_t handle =
        collector_text(collector, second_space ? "r" : "", unescaped ? slice_of(unescaped) : id);
    free(unescaped);
    if (whole || collector->names.text_count == known)
        return handle;
    if (!list->marker_line && is_marker(id)) {
        list->marker_line = list->parser->lines.number;
        list->marker = id;
    }
    list->has_blanks_in_ids |= slice_has(id, ' ');
    return handle;
}

static bool lacks_an_end(const list_reader *list, slice row, error_info *error) {
    const table_layout *layout = &list->table.layout;
    const bool may_be_list = row_is_done(layout->header) && !list->comments.lists_edges &&
                             list->table.ends_by != ENDS_CHOSEN;
    return FAIL(error, ERROR_INPUT, "'%.*s' does not have both ends of an edge%s%s",
                SLICE_TEXT(row),
                parser_ended_in_line(list->parser) ? "; the file may be truncated" : "",
                may_be_list ? "; if it is an adjacency list, add --format adjlist" : "");
}

static bool take_direction(list_reader *list, slice direction, error_info *error) {
    /* Gephi's own spellings come first, as those are quick to compare. */
    if (slices_equal(direction, slice_of("Directed")))
        return true;
    if (slices_equal(direction, slice_of("Undirected")) ||
        slice_is_among(direction, "undirected mutual")) {
        collector_mark_undirected(&list->parser->collector);
        return true;
    }
    return slice_is_empty(direction) || slice_is(direction, "directed") ||
           list->parser->reading.direction != DIRECTION_OF_FILE ||
           FAIL(error, ERROR_INPUT,
                "'%.*s' is neither Directed nor Undirected; correct it, or give --directed or "
                "--undirected",
                SLICE_TEXT(direction));
}

static bool take_row(list_reader *list, table_row row, error_info *error) {
    graph_parser *parser = list->parser;
    const edge_table *table = &list->table;
    /* Tabs and spaces get mixed, in lists whose ids have no spaces. */
    if (row.separator == '\t' && !list->has_blanks_in_ids && !slice_has(row.text, '\t'))
        row = row_of(row.text, SEPARATOR_BLANKS);
    slice ends[2] = {{0}};
    table_row rest = row;
    for (size_t column = 0; column <= max_size(table->ends[0], table->ends[1]); column++) {
        slice cell = row_take(&rest);
        if (column == 1 && row.separator == SEPARATOR_BLANKS && cell_is_arrow(cell))
            cell = row_take(&rest);
        for (size_t end = 0; end < 2; end++)
            ends[end] = column == table->ends[end] ? cell : ends[end];
    }
    if (slice_is_empty(ends[0]) || slice_is_empty(ends[1]))
        return lacks_an_end(list, row.text, error);
    if ((table->ends_by != ENDS_CHOSEN && !rule_out_neighbour_list(row, ends, error)) ||
        !rule_out_thousands(list, ends[0], error) || !rule_out_thousands(list, ends[1], error))
        return false;
    if (list->lists_targets && table->ends[1] == 2 && !row_is_done(rest))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' has several targets; give each edge a line of its own",
                    SLICE_TEXT(row.text));
    bool is_word = false;
    const uint32_t from = handle_of(list, row, ends[0], false, &is_word);
    collector_add(&parser->collector, from,
                  handle_of(list, row, ends[1], list->comments.bipartite, &is_word));
    if (table->direction_column &&
        !take_direction(list, row_cell(row, table->direction_column - 1), error))
        return false;
    list->last_row = row;
    list->has_further_fields |= !row_is_done(rest);
    if (is_word && list->word_rows++ == 0)
        list->first_word_line = parser->lines.number;
    return !is_word || rule_out_split_names(table, row, rest, &list->words, error);
}

/* Takes the direction from what follows a numeric row's ends. Gephi has it right there. */
ALWAYS_INLINE bool take_later_direction(list_reader *list, slice rest, error_info *error) {
    const size_t further = list->table.direction_column - 3;
    const char separator = list->table.layout.separator;
    rest.begin += !slice_is_empty(rest);
    const char *end = memchr(rest.begin, separator, slice_length(rest));
    const slice next = {rest.begin, end ? end : rest.end};
    const bool is_bare = further == 0 && (slices_equal(next, slice_of("Directed")) ||
                                          slices_equal(next, slice_of("Undirected")));
    return take_direction(list, is_bare ? next : row_cell(row_of(rest, separator), further), error);
}

/* The usual rows, at speed. */
static bool take_numeric_rows(list_reader *list, error_info *error) {
    graph_parser *parser = list->parser;
    const char separator = list->table.layout.separator;
    const bool has_directions = list->table.direction_column > 0;
    if (!is_digit(*parser->lines.next))
        return true;
    line_reader lines = parser->lines;
    size_t further_bytes = 0;
    bool ok = true;
    slice rest;
    for (uint64_t ids[2]; ok && scan_numeric_row(&lines, separator, ids, &rest);) {
        collector_add_numbers(&parser->collector, ids[0], ids[1]);
        further_bytes |= slice_length(rest);
        ok = !has_directions || take_later_direction(list, rest, error);
    }
    parser->lines = lines;
    list->has_further_fields |= further_bytes > 0;
    return ok;
}

static bool has_claimed_edges(const list_reader *list, error_info *error) {
    const edge_collector *collector = &list->parser->collector;
    return collector->list.count >= list->comments.edges || collector->failed ||
           FAIL(error, ERROR_INPUT,
                "the file ends after %zu of the %" PRIu64
                " edges that its comment claims, so it is cut short; remove that comment if this "
                "is meant",
                collector->list.count, list->comments.edges);
}

/* Among names, NA may be one too. But R quotes its names, and not its missing values. */
static bool judge_missing_name(const list_reader *list, error_info *error) {
    graph_parser *parser = list->parser;
    if (!list->marker_line || !slice_is_missing(list->marker))
        return true;
    const slice first_row = table_first_row(&list->table.layout, NULL).text;
    if (parser->reading.text.header == HEADER_AUTO && slice_starts(first_row, "\"") &&
        *list->marker.end != '"') {
        parser->lines.number = list->marker_line;
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' may stand for a missing vertex; remove its rows, or keep it with "
                    "--header yes or no",
                    SLICE_TEXT(list->marker));
    }
    text_append(&parser->notes, "; line %zu has '%.*s', read as a vertex", list->marker_line,
                SLICE_TEXT(list->marker));
    return true;
}

/* Among numeric ids, words may be missing values, a row of units or a row of totals. */
static bool judge_words(const list_reader *list, error_info *error) {
    graph_parser *parser = list->parser;
    const table_layout *layout = &list->table.layout;
    if (2 * list->word_rows >= parser->collector.list.count)
        return judge_missing_name(list, error);
    if (list->word_rows)
        text_append(&parser->notes, "; line %zu has a word among numeric ids, read as a vertex",
                    list->first_word_line);
    if (parser->reading.text.header != HEADER_AUTO)
        return true;
    line_reader lines;
    slice odd = table_first_row(layout, &lines).text;
    if (list->marker_line) {
        parser->lines.number = list->marker_line;
        odd = list->marker;
    } else if (layout->header_line && list->word_rows == 1 &&
               lines.number == list->first_word_line) {
        parser->lines = lines;
    } else if (row_is_total(list->last_row)) {
        odd = list->last_row.text;
    } else {
        return true;
    }
    return FAIL(error, ERROR_INPUT,
                "'%.*s' stands among numeric ids; remove it, or keep it with --header yes or no",
                SLICE_TEXT(odd));
}

static bool first_edge_stands_alone(const edge_list *list) {
    const edge first = list->edges[0];
    for (size_t i = 1; i < list->count; i++) {
        const edge other = list->edges[i];
        if (other.from == first.from || other.from == first.to || other.to == first.from ||
            other.to == first.to)
            return false;
    }
    return list->count > 1;
}

/* A header of unknown words, above rows of words, reads as an edge between two new vertices. Among
 * more edges than vertices, such an edge is rare. pandas' header "0,1" is a likely edge. */
static bool judge_first_row(const list_reader *list, error_info *error) {
    graph_parser *parser = list->parser;
    const edge_collector *collector = &parser->collector;
    const table_layout *layout = &list->table.layout;
    line_reader lines;
    const slice row = table_first_row(layout, &lines).text;
    if (parser->reading.text.header != HEADER_AUTO || !row_is_done(layout->header) ||
        collector->failed || slice_is_empty(row))
        return true;
    const bool odd_words =
        list->first_word_line == lines.number && first_edge_stands_alone(&collector->list);
    if (odd_words && layout->separator != ' ' &&
        collector->list.count > max_size(collector->names.text_count, LEAST_ROWS_TO_JUDGE)) {
        parser->lines = lines;
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' may be a header, as no other row has these names; say which with "
                    "--header yes or no",
                    SLICE_TEXT(row));
    }
    if (odd_words || slice_is(row, "0,1"))
        text_append(&parser->notes,
                    "; line %zu, '%.*s', was read as an edge (--header yes drops it)", lines.number,
                    SLICE_TEXT(row));
    return true;
}

static bool judge_list(const list_reader *list, error_info *error) {
    graph_parser *parser = list->parser;
    const edge_table *table = &list->table;
    const bool is_declared = list->comments.lists_edges || parser->reading.format == FORMAT_EDGES ||
                             content_has_suffix(parser->content, "el wel edges edgelist ncol");
    if (!table_is_read(&parser->lines, error) || !has_claimed_edges(list, error) ||
        !judge_words(list, error) || !rule_out_counts(parser, table, error) ||
        (!is_declared && !rule_out_other_readings(parser, table, list->has_further_fields, error)))
        return false;
    edge_table_describe(table, parser);
    if (parser->collector.undirected && parser->reading.direction == DIRECTION_OF_FILE)
        text_append(&parser->notes, "; column %zu gives the direction", table->direction_column);
    return judge_first_row(list, error);
}

bool parse_edge_list(graph_parser *parser, error_info *error) {
    list_reader list = {.parser = parser,
                        .comments = read_comments(parser),
                        .lists_targets = content_has_suffix(parser->content, "sif"),
                        .last_row = row_of(slice_of(""), SEPARATOR_NONE)};
    const edge_table *table = &list.table;
    if (!edge_table_detect(&list.table, parser, error) ||
        !rule_out_other_tables(parser, table, error))
        return false;
    const table_layout *layout = &table->layout;
    list.words.header_width = layout->header_line ? row_width(layout->header) : 0;
    collector_start(&parser->collector, parser_bytes_left(parser) + UINT16_MAX);
    const bool usual = table->ends[0] == 0 && table->ends[1] == 1 && !list.comments.bipartite &&
                       table->direction_column != 1 && table->direction_column != 2;
    parser->lines = layout->body;
    for (table_row row;;) {
        if (usual && !take_numeric_rows(&list, error))
            return false;
        if (!table_next_row(layout, &parser->lines, &row))
            return judge_list(&list, error);
        if (!take_row(&list, row, error))
            return false;
    }
}
