/* Edge lists: SNAP, KONECT, CSV and TSV. Ids are any text. */
#include "datasets/graph/lookalikes.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    bool bipartite, has_hash_ids;
    uint64_t claimed; /* edges, by a comment */
    size_t word_rows, first_word_line, marker_line;
    slice marker; /* the first id that stands for a missing value or a total */
} list_notes;

/* KONECT's "% sym" and "% 78 34 34", and SNAP's "# Nodes: 34 Edges: 78". */
static void read_comments(graph_parser *parser, list_notes *notes) {
    line_reader lines = parser->lines;
    bool konect = false;
    parser->directed = true;
    for (slice row; next_row(&lines, "", &row) && strchr("#%", *row.begin);) {
        const bool percent = *row.begin++ == '%';
        slice word = field_next(&row, " ");
        if (percent && (slice_is(word, "sym") || slice_is(word, "asym") || slice_is(word, "bip"))) {
            konect = true;
            parser->directed = slice_is(word, "asym");
            notes->bipartite = slice_is(word, "bip");
        } else if (!(konect && slice_to_count(word, &notes->claimed)) && slice_is(word, "Nodes:")) {
            field_next(&row, " ");
            if (!slice_is(field_next(&row, " "), "Edges:") ||
                !slice_to_count(field_next(&row, " "), &notes->claimed))
                notes->claimed = 0;
        }
    }
}

static bool is_marker(slice id) {
    return slice_is_missing(id) || slice_is(id, "inf") || slice_is(id, "total") ||
           slice_is(id, "sum") || *id.begin == '#';
}

static uint32_t handle_of(graph_parser *parser, slice id, bool second_space, list_notes *notes,
                          bool *is_word) {
    uint64_t number = 0;
    const bool whole = table_whole_number(id, &number);
    if (!whole && !notes->marker_line && is_marker(id)) {
        notes->marker_line = parser->lines.number;
        notes->marker = id;
    }
    notes->has_hash_ids |= *id.begin == '#';
    *is_word |= !whole && !isdigit((uint8_t)id.begin[*id.begin == '-']);
    char digits[24];
    if (whole && second_space)
        id = (slice){digits, digits + sprintf(digits, "%" PRIu64, number)};
    return whole && !second_space ? collector_number(&parser->collector, number)
                                  : collector_text(&parser->collector, second_space ? "r" : "", id);
}

/* As where files were joined. */
static bool repeats_header(const table_layout *layout, slice row) {
    const size_t length = (size_t)(row.end - row.begin);
    return length > 0 && length == (size_t)(layout->header.end - layout->header.begin) &&
           memcmp(row.begin, layout->header.begin, length) == 0;
}

static bool take_row(graph_parser *parser, const table_layout *layout, slice row, list_notes *notes,
                     pb_error *error) {
    /* Tabs and spaces get mixed in lists of numbers. */
    const bool blanks = *layout->separator == '\t' && !slice_has(row, '\t');
    const char *separator = blanks ? " " : layout->separator;
    slice ends[2] = {{0}};
    slice rest = row;
    for (size_t column = 0; column <= max_size(layout->columns[0], layout->columns[1]); column++) {
        slice field = table_field(&rest, separator);
        if (column == 1 && *separator == ' ' && table_is_arrow(field))
            field = table_field(&rest, separator);
        for (size_t end = 0; end < 2; end++)
            ends[end] = column == layout->columns[end] ? field : ends[end];
    }
    if (slice_is_empty(ends[0]) || slice_is_empty(ends[1]))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' does not have both ends of an edge; is the file cut short?",
                    SLICE_TEXT(row));
    if (*separator == ' ' && ends[0].end[-1] == ':')
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' looks like an adjacency list; write one edge to a line",
                    SLICE_TEXT(row));
    bool is_word = false;
    const uint32_t from = handle_of(parser, ends[0], false, notes, &is_word);
    collector_add(&parser->collector, from,
                  handle_of(parser, ends[1], notes->bipartite, notes, &is_word));
    if (is_word && notes->word_rows++ == 0)
        notes->first_word_line = parser->lines.number;
    return true;
}

static bool judge_list(graph_parser *parser, const table_layout *layout, const list_notes *notes,
                       pb_error *error) {
    const size_t rows = parser->collector.list.count;
    if (rows < notes->claimed && !parser->collector.failed)
        return FAIL(error, ERROR_INPUT,
                    "the file ends after %zu of the %" PRIu64
                    " edges that its comment claims; remove that "
                    "comment if this is meant",
                    rows, notes->claimed);
    const bool mostly_numbers = 2 * notes->word_rows < rows;
    parser->file->stray_line = mostly_numbers ? notes->first_word_line : 0;
    if (notes->has_hash_ids && !rule_out_hidden_rows(parser, layout, error))
        return false;
    if (parser->header != HEADER_AUTO)
        return true;
    if (mostly_numbers && notes->marker_line) {
        parser->lines.number = notes->marker_line;
        return FAIL(
            error, ERROR_INPUT,
            "'%.*s' stands among numeric ids; remove it, or keep it with --header yes or no",
            SLICE_TEXT(notes->marker));
    }
    return rule_out_counts(parser, layout, error);
}

bool parse_edge_list(graph_parser *parser, pb_error *error) {
    list_notes notes = {0};
    read_comments(parser, &notes);
    const table_layout layout = table_survey(parser);
    edge_collector *collector = &parser->collector;
    collector_start(collector, (size_t)(parser->end - parser->lines.next) + UINT16_MAX);
    if (parser->header == HEADER_AUTO && !rule_out_other_shapes(parser, &layout, error))
        return false;
    const bool usual = layout.columns[0] == 0 && layout.columns[1] == 1 && !notes.bipartite;
    parser->lines = layout.body;
    for (slice row;;) {
        for (uint64_t ids[2];
             usual && scan_numeric_row(&parser->lines, *layout.separator, ids, &row);)
            collector_add(collector, collector_number(collector, ids[0]),
                          collector_number(collector, ids[1]));
        if (!table_next_row(&parser->lines, &row))
            return judge_list(parser, &layout, &notes, error);
        if (!repeats_header(&layout, row) && !take_row(parser, &layout, row, &notes, error))
            return false;
    }
}
