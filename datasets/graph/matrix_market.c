/* Matrix Market's coordinate form, in which SuiteSparse and SciPy write sparse matrices. */
#include "datasets/graph/declared.h"

#include "datasets/support/text.h"

bool is_matrix_market(line_reader lines) {
    slice line;
    if (!line_next_filled(&lines, "", &line) || *line.begin != '%')
        return false;
    line.begin += strspn(line.begin, "%");
    return slice_is(field_next(&line, " "), "MatrixMarket");
}

static bool read_banner(graph_parser *parser, bool *has_values, error_info *error) {
    slice banner;
    if (!is_matrix_market(parser->lines) || !line_next_filled(&parser->lines, "", &banner))
        return FAIL(error, ERROR_INPUT,
                    "the %%%%MatrixMarket banner is missing; --format edges reads a plain list");
    banner.begin += strspn(banner.begin, "%");
    field_next(&banner, " ");
    const slice object = field_next(&banner, " ");
    const slice layout = field_next(&banner, " ");
    const slice field = field_next(&banner, " ");
    const slice symmetry = field_next(&banner, " ");
    if (slice_is(layout, "array"))
        return FAIL(error, ERROR_INPUT,
                    "this is a dense matrix (array); a graph needs coordinate form");
    if (!slice_is(object, "matrix") || !slice_is(layout, "coordinate"))
        return FAIL(error, ERROR_INPUT, "the banner must go on with 'matrix coordinate'");
    *has_values = !slice_is(field, "pattern");
    if (*has_values && !slice_is_among(field, "real double integer unsigned-integer complex"))
        return FAIL(error, ERROR_INPUT, "'%.*s' is not pattern, real, integer or complex",
                    SLICE_TEXT(field));
    parser->mirrored = slice_is(symmetry, "symmetric") || slice_is(symmetry, "skew-symmetric") ||
                       slice_is(symmetry, "hermitian");
    return parser->mirrored || slice_is(symmetry, "general") ||
           FAIL(error, ERROR_INPUT, "'%.*s' is not general, symmetric, skew-symmetric or hermitian",
                SLICE_TEXT(symmetry));
}

static bool holds_square_sizes(slice row) {
    uint64_t sizes[3];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (!slice_to_count(field_next(&row, " "), &sizes[i]))
            return false;
    }
    return slice_is_empty(row) && sizes[0] == sizes[1];
}

/* Some collections put the line of sizes in the last comment, for the sake of edge-list readers. */
static bool find_sizes(graph_parser *parser, slice *row) {
    line_reader after_comment = parser->lines;
    slice comment = slice_of("");
    bool found = false;
    while ((found = line_next_filled(&parser->lines, "", row)) && *row->begin == '%') {
        comment = (slice){row->begin + strspn(row->begin, "%"), row->end};
        after_comment = parser->lines;
        parser->lines.tally.skipped[LINE_COMMENT]++;
    }
    if (found && !holds_square_sizes(*row) && holds_square_sizes(comment)) {
        *row = comment;
        parser->lines = after_comment;
        text_append(&parser->notes, "; took the sizes from the comment on line %zu",
                    after_comment.number);
    }
    return found;
}

static bool read_sizes(graph_parser *parser, declared_counts *counts, error_info *error) {
    slice row = {0};
    if (!find_sizes(parser, &row))
        return FAIL(error, ERROR_INPUT, "the file ends before its line of sizes");
    const slice whole = row;
    uint64_t columns = 0;
    if (!slice_to_count(field_next(&row, " "), &counts->vertices) ||
        !slice_to_count(field_next(&row, " "), &columns) ||
        !slice_to_count(field_next(&row, " "), &counts->entries))
        return FAIL(error, ERROR_INPUT,
                    "'%.*s' is not the numbers of rows, columns and entries; --format edges reads "
                    "a list that lacks them",
                    SLICE_TEXT(whole));
    error_info cause;
    return check_square(counts->vertices, columns, &cause) ||
           FAIL(error, cause.kind, "%s; if this line is an edge, add --format edges",
                cause.message);
}

bool parse_matrix_market(graph_parser *parser, error_info *error) {
    bool has_values = false;
    declared_counts counts = {.first_id = 1};
    if (!read_banner(parser, &has_values, error) || !read_sizes(parser, &counts, error))
        return false;
    parser->directed = !parser->mirrored;
    bool ok = start_declared_text(parser, counts, error);
    slice row = {0};
    for (uint64_t ids[2]; ok;) {
        if (scan_numeric_row(&parser->lines, ' ', ids, &row))
            ok = add_entry(parser, counts, ids[0], ids[1], error);
        else if (line_next_filled(&parser->lines, "%", &row))
            ok = take_entry(parser, counts, &row, error);
        else
            return has_all_entries(parser, counts, error);
        /* Values are ignored, but a last entry without its value may have lost digits too. */
        if (ok && has_values && slice_is_empty(row) && parser_ended_in_line(parser))
            return FAIL(error, ERROR_INPUT, "the entry has no value; is the file cut short?");
    }
    return false;
}
