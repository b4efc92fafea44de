/* Edge lists: SNAP, KONECT, CSV and TSV. Ids are any text. */
#include "datasets/graph/table.h"

#include <inttypes.h>

/* Among this many numeric rows or more, a lone row of words is a mistake and not a vertex. */
enum { ROWS_PER_STRAY = 50, LEAST_COUNTED_ROWS = 8 };

typedef struct {
    bool bipartite;
    uint64_t claimed; /* edges, by a comment */
    size_t word_rows, first_word_line, last_word_row;
    slice first_word;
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

static uint32_t handle_of(graph_parser *parser, slice id, bool second_space, bool *is_word) {
    const char *end = id.begin;
    uint64_t number = 0;
    /* 5.0 is 5, but 05 is a name of its own, as in postal codes. */
    const bool plain = scan_number(&end, &number) && slice_to_count(id, &number);
    *is_word |= !slice_looks_numeric(id);
    if (second_space)
        return collector_text(&parser->collector, "r", plain ? (slice){id.begin, end} : id);
    return plain ? collector_number(&parser->collector, number)
                 : collector_text(&parser->collector, "", id);
}

static bool is_arrow(slice field) {
    return slice_is(field, "->") || slice_is(field, "--") || slice_is(field, "-");
}

static bool take_row(graph_parser *parser, const table_layout *layout, slice row, list_notes *notes,
                     pb_error *error) {
    /* Tabs and spaces get mixed in lists of numbers. */
    const bool blanks = *layout->separator == '\t' && !slice_has(row, '\t');
    const char *separator = blanks ? " " : layout->separator;
    slice ends[2] = {{0}};
    slice rest = row;
    for (size_t column = 0; column <= max_size(layout->columns[0], layout->columns[1]); column++) {
        slice field = field_next(&rest, separator);
        if (column == 1 && *separator == ' ' && is_arrow(field))
            field = field_next(&rest, separator);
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
    const uint32_t from = handle_of(parser, ends[0], false, &is_word);
    collector_add(&parser->collector, from, handle_of(parser, ends[1], notes->bipartite, &is_word));
    if (is_word && notes->word_rows++ == 0) {
        notes->first_word_line = parser->lines.number;
        notes->first_word = row;
    }
    return true;
}

/* As in "34 78" above 78 edges among 34 vertices. */
static bool starts_with_counts(const graph_parser *parser, const table_layout *layout) {
    const edge_list *list = &parser->collector.list;
    line_reader lines = layout->body;
    slice row;
    uint64_t counts[3] = {0, 0, 0};
    size_t fields = 0;
    if (list->count <= LEAST_COUNTED_ROWS || parser->file->header_line ||
        !table_next_row(&lines, &row))
        return false;
    while (fields < 3 && slice_to_count(field_next(&row, layout->separator), &counts[fields]))
        fields++;
    bool fits = fields >= 2 && counts[fields - 1] == list->count - 1 &&
                (fields == 2 || counts[0] == counts[1]);
    for (size_t i = 1; fits && i < list->count; i++)
        fits = list->edges[i].from <= counts[0] && list->edges[i].to <= counts[0];
    return fits;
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
    if (parser->header != HEADER_AUTO)
        return true;
    const bool footer = notes->word_rows == 1 && rows > 3 && notes->last_word_row == rows;
    if (footer || (notes->word_rows && notes->word_rows * ROWS_PER_STRAY <= rows)) {
        parser->lines.number = notes->first_word_line;
        return FAIL(
            error, ERROR_INPUT,
            "'%.*s' has words among numeric ids; remove it, or keep it with --header yes or no",
            SLICE_TEXT(notes->first_word));
    }
    if (!starts_with_counts(parser, layout))
        return true;
    parser->lines = layout->body;
    table_next_row(&parser->lines, &(slice){0});
    return FAIL(error, ERROR_INPUT,
                "this row may be counts and not an edge; say which with --header yes or no");
}

bool parse_edge_list(graph_parser *parser, pb_error *error) {
    list_notes notes = {0};
    read_comments(parser, &notes);
    const table_layout layout = table_survey(parser);
    edge_collector *collector = &parser->collector;
    collector_start(collector, (size_t)(parser->end - parser->lines.next) + UINT16_MAX);
    const bool usual = layout.columns[0] == 0 && layout.columns[1] == 1 && !notes.bipartite;
    parser->lines = layout.body;
    for (slice row;;) {
        for (uint64_t ids[2];
             usual && scan_numeric_row(&parser->lines, *layout.separator, ids, &row);)
            collector_add(collector, collector_number(collector, ids[0]),
                          collector_number(collector, ids[1]));
        if (!table_next_row(&parser->lines, &row))
            return judge_list(parser, &layout, &notes, error);
        const size_t word_rows = notes.word_rows;
        if (!take_row(parser, &layout, row, &notes, error))
            return false;
        notes.last_word_row =
            notes.word_rows > word_rows ? collector->list.count : notes.last_word_row;
    }
}
