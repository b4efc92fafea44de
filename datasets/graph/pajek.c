/* Pajek's networks: "*Vertices", and then sections of arcs and of undirected edges, as pairs, as
 * lists of neighbours or as a matrix. Ids start at 1. */
#include "datasets/graph/declared.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>

/* Lines that tell of the network, and may be followed by free text. */
#define REMARKS "*description *date *author *source *comment"

typedef enum {
    SECTION_VERTICES,
    SECTION_PAIRS,
    SECTION_LISTS,
    SECTION_MATRIX,
    SECTION_OTHER
} section;

typedef struct {
    graph_parser *parser;
    declared_counts counts;
    uint64_t first_mode; /* of a two-mode network: the vertices that are a matrix's rows; or 0 */
    section section;
    bool undirected; /* the section's edges */
    uint64_t cells;  /* read so far, of a matrix */
    FILE *labels;
    bool labels_mislead; /* some are numbers, and not their vertex's own */
} pajek_reader;

bool is_pajek(line_reader lines) {
    slice row;
    return line_next_filled(&lines, "%#", &row) &&
           slice_is_among(field_next(&row, " "), "*vertices *network " REMARKS);
}

static bool read_vertex_count(pajek_reader *pajek, error_info *error) {
    graph_parser *parser = pajek->parser;
    slice row = {0};
    slice word = slice_of("");
    bool in_remark = false;
    while (line_next_filled(&parser->lines, "%#", &row)) {
        word = field_next(&row, " ");
        in_remark = slice_is_among(word, REMARKS) || (in_remark && !slice_starts(word, "*"));
        if (!in_remark && !slice_is(word, "*network"))
            break;
        parser->lines.tally.skipped[LINE_NO_EDGES]++;
    }
    if (!slice_is(word, "*vertices"))
        return FAIL(error, ERROR_INPUT, "a line such as '*Vertices 34' must come first");
    if (!take_count(&row, "the number of vertices", &pajek->counts.vertices, error))
        return false;
    if (!slice_to_count(field_next(&row, " "), &pajek->first_mode) ||
        pajek->first_mode >= pajek->counts.vertices)
        pajek->first_mode = 0;
    /* The file claims no count of edges, but each takes two bytes at least. */
    pajek->counts.entries = parser_bytes_left(parser) / 2 + 1;
    return start_declared(parser, pajek->counts, error);
}

static bool add_link(pajek_reader *pajek, uint64_t from, uint64_t to, error_info *error) {
    if (!add_entry(pajek->parser, pajek->counts, from, to, error))
        return false;
    if (pajek->undirected)
        collector_mark_undirected(&pajek->parser->collector);
    return true;
}

static bool take_label(pajek_reader *pajek, slice row, error_info *error) {
    uint64_t vertex = 0;
    uint64_t number = 0;
    if (!take_count(&row, "a vertex id", &vertex, error))
        return false;
    if (vertex - 1 >= pajek->counts.vertices)
        return FAIL(error, ERROR_INPUT, "id %" PRIu64 " is outside the range of 1 to %" PRIu64,
                    vertex, pajek->counts.vertices);
    const slice label = field_next(&row, " ");
    pajek->labels_mislead |= slice_to_count(label, &number) && number != vertex;
    fprintf(pajek->labels, "%" PRIu64 " %.*s\n", vertex, (int)min_size(slice_length(label), KIB),
            label.begin);
    return true;
}

/* A pair's further fields are its weight and its looks. A relation's number may lead: "2: 5 7". */
static bool take_links(pajek_reader *pajek, slice row, error_info *error) {
    uint64_t from = 0;
    uint64_t to = 0;
    const char *colon = row.begin + strspn(row.begin, "0123456789 ");
    if (colon > row.begin && colon < row.end && *colon == ':')
        row = slice_trim((slice){colon + 1, row.end});
    if (!take_count(&row, "a vertex id", &from, error))
        return false;
    if (pajek->section == SECTION_PAIRS)
        return take_count(&row, "a vertex id", &to, error) && add_link(pajek, from, to, error);
    while (!slice_is_empty(row)) {
        if (!take_count(&row, "a vertex id", &to, error) || !add_link(pajek, from, to, error))
            return false;
    }
    return true;
}

static uint64_t matrix_width(const pajek_reader *pajek) {
    return pajek->counts.vertices - pajek->first_mode;
}

static uint64_t matrix_cells(const pajek_reader *pajek) {
    return (pajek->first_mode ? pajek->first_mode : pajek->counts.vertices) * matrix_width(pajek);
}

static bool take_cells(pajek_reader *pajek, slice row, error_info *error) {
    const uint64_t width = matrix_width(pajek);
    for (; !slice_is_empty(row); pajek->cells++) {
        const slice cell = field_next(&row, " ");
        if (!slice_is_number(cell) || pajek->cells == matrix_cells(pajek))
            return FAIL(error, ERROR_INPUT, "'%.*s' is not a cell of the matrix", SLICE_TEXT(cell));
        if (strtod(cell.begin, NULL) != 0 &&
            !add_link(pajek, 1 + pajek->cells / width, 1 + pajek->first_mode + pajek->cells % width,
                      error))
            return false;
    }
    return true;
}

static bool end_section(const pajek_reader *pajek, error_info *error) {
    return pajek->section != SECTION_MATRIX || pajek->cells == matrix_cells(pajek) ||
           FAIL(error, ERROR_INPUT,
                "the matrix has %" PRIu64 " of its %" PRIu64 " cells; is the file cut short?",
                pajek->cells, matrix_cells(pajek));
}

/* A project file's partitions and vectors have "*Vertices" lines of their own. */
static bool start_section(pajek_reader *pajek, slice word, error_info *error) {
    if (!end_section(pajek, error))
        return false;
    pajek->cells = 0;
    pajek->undirected =
        slice_starts(word, "*edges") || (slice_is(word, "*matrix") && pajek->first_mode);
    if (slice_is_among(word, "*arcs *edges"))
        pajek->section = SECTION_PAIRS;
    else if (slice_is_among(word, "*arcslist *edgeslist"))
        pajek->section = SECTION_LISTS;
    else if (slice_is(word, "*matrix"))
        pajek->section = SECTION_MATRIX;
    else if (slice_is_among(word, "*partition *vector *permutation *cluster *hierarchy"))
        pajek->section = SECTION_OTHER;
    else if (slice_is(word, "*network") ||
             (slice_is(word, "*vertices") && pajek->section != SECTION_OTHER))
        return FAIL(error, ERROR_INPUT, "a second network starts here; keep one to a file");
    else if (!slice_is(word, "*vertices"))
        return FAIL(error, ERROR_INPUT, "'%.*s' is not a section that is known", SLICE_TEXT(word));
    return true;
}

static bool take_line(pajek_reader *pajek, slice row, error_info *error) {
    size_t *skipped = &pajek->parser->lines.tally.skipped[LINE_NO_EDGES];
    if (*row.begin == '*') {
        const slice word = field_next(&row, " :");
        *skipped += slice_is_among(word, REMARKS);
        return slice_is_among(word, REMARKS) || start_section(pajek, word, error);
    }
    switch (pajek->section) {
    case SECTION_VERTICES:
        return take_label(pajek, row, error);
    case SECTION_MATRIX:
        return take_cells(pajek, row, error);
    case SECTION_OTHER:
        ++*skipped;
        return true;
    default:
        return take_links(pajek, row, error);
    }
}

bool parse_pajek(graph_parser *parser, error_info *error) {
    pajek_reader pajek = {.parser = parser, .counts.first_id = 1};
    if (!read_vertex_count(&pajek, error))
        return false;
    size_t label_bytes = 0;
    pajek.labels = must(open_memstream(&parser->collector.names.labels, &label_bytes));
    parser->directed = true;
    bool ok = true;
    slice row;
    for (uint64_t ids[2]; ok;) {
        if (pajek.section == SECTION_PAIRS && scan_numeric_row(&parser->lines, ' ', ids, &row))
            ok = add_link(&pajek, ids[0], ids[1], error);
        else if (line_next_filled(&parser->lines, "%#", &row))
            ok = take_line(&pajek, row, error);
        else
            break;
    }
    fclose(pajek.labels);
    if (pajek.labels_mislead)
        text_append(&parser->notes, "; vertices go by their numbers from 1, not by their labels");
    return ok && end_section(&pajek, error);
}
