/* Adjacency lists: each line has a vertex, perhaps a colon or an arrow, and its neighbours. In
 * NetworkX's multiline form, a line has a vertex and its degree, and each neighbour has a line. */
#include "datasets/graph/comments.h"

#include "datasets/support/text.h"
#include "datasets/table/table.h"

enum { SAMPLE_ROWS = 64, LEAST_ROWS_WITH_DEGREES = 4 };

typedef struct {
    const table_layout *table;
    const char *mark; /* what follows each line's vertex, such as ":"; or NULL */
    const char *separators;
    bool numeric; /* the ids are numbers, so that any punctuation parts them */
    bool multiline;
    bool with_degrees; /* each line's second field counts the rest */
} list_style;

/* NetworkX writes the command line, the time and the graph's name as comments. */
bool is_networkx_adjacency_list(line_reader lines) {
    slice command;
    slice time;
    return line_next(&lines, &command) && slice_starts(command, "#") && line_next(&lines, &time) &&
           slice_starts(time, "# GMT ");
}

static bool next_list(const table_layout *table, line_reader *lines, slice *text) {
    for (table_row row; table_next_row(table, lines, &row);) {
        *text = row.text;
        if (text->begin + strspn(text->begin, ",;") < text->end)
            return true;
        lines->tally.skipped[LINE_BLANK]++;
    }
    return false;
}

static size_t count_fields(slice text, const char *separators) {
    size_t count = 0;
    for (size_t fields = 1; !slice_is_empty(text); fields++)
        count = slice_is_empty(field_next(&text, separators)) ? count : fields;
    return count;
}

static bool is_numeric(slice row) {
    return row.begin + strspn(row.begin, "0123456789 \t,;|[]:->.\"") >= row.end;
}

static const char *find_mark(slice row, const char *mark) {
    return mark ? memmem(row.begin, slice_length(row), mark, strlen(mark)) : NULL;
}

/* A mark stands in most rows, and never twice in one. */
static const char *choose_mark(const slice *rows, size_t count) {
    static const char *const marks[] = {"->", ":", "\t"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t once = 0;
        bool twice = false;
        for (size_t j = 0; j < count; j++) {
            const char *at = find_mark(rows[j], marks[i]);
            once += at != NULL;
            twice |= at && find_mark((slice){at + 1, rows[j].end}, marks[i]);
        }
        if (2 * once > count && !twice)
            return marks[i];
    }
    return NULL;
}

static slice without_brackets(slice list) {
    return slice_length(list) > 1 && *list.begin == '[' && list.end[-1] == ']'
               ? (slice){list.begin + 1, list.end - 1}
               : list;
}

/* Takes the vertex off a row, and any brackets off its neighbours. */
static slice take_vertex(slice *row, list_style style) {
    const char *mark = style.mark ? find_mark(*row, style.mark) : NULL;
    const slice vertex =
        mark ? field_next(&(slice){row->begin, mark}, "\t") : field_next(row, style.separators);
    if (mark)
        row->begin = mark + strlen(style.mark);
    *row = without_brackets(slice_trim(*row));
    return vertex;
}

static bool has_degrees(line_reader lines, list_style style) {
    size_t rows = 0;
    uint64_t most = 0;
    for (slice row; next_list(style.table, &lines, &row); rows++) {
        uint64_t degree = 0;
        take_vertex(&row, style);
        if (!slice_to_count(field_next(&row, style.separators), &degree) ||
            degree != count_fields(row, style.separators))
            return false;
        most = max_size(most, degree);
    }
    return rows >= LEAST_ROWS_WITH_DEGREES && most > 1;
}

/* Names may hold blanks where something else parts them. */
static const char *separator_of_names(const slice *rows, size_t count, const char *mark) {
    static const char *const candidates[] = {"\t", ";", ",", "|"};
    bool names_have_blanks = false;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        for (size_t j = 0; j < count; j++) {
            const char *at = find_mark(rows[j], mark);
            const slice list = {at ? at + strlen(mark) : rows[j].begin, rows[j].end};
            names_have_blanks |= at && slice_has(slice_trim((slice){rows[j].begin, at}), ' ');
            if (count_fields(slice_trim(list), candidates[i]) > 1)
                return candidates[i];
        }
    }
    return names_have_blanks ? "\t" : " ";
}

static list_style detect_style(const table_layout *table) {
    const line_reader lines = table->body;
    slice rows[SAMPLE_ROWS];
    size_t count = 0;
    size_t numeric_rows = 0;
    list_style style = {.table = table};
    for (line_reader ahead = lines;
         count < SAMPLE_ROWS && next_list(style.table, &ahead, &rows[count]); count++) {
        slice *row = &rows[count];
        const char *brace = memchr(row->begin, '{', slice_length(*row));
        if (brace && row->end[-1] == '}' && strchr("'}", brace[1])) {
            style.multiline = true;
            row->end = brace;
        }
        numeric_rows += is_numeric(*row);
    }
    style.numeric = 4 * numeric_rows > 3 * count;
    style.mark = style.multiline ? NULL : choose_mark(rows, count);
    style.separators = style.numeric ? " ,;|" : separator_of_names(rows, count, style.mark);
    style.with_degrees = !style.multiline && has_degrees(lines, style);
    return style;
}

static bool take_id(graph_parser *parser, slice id, list_style style, uint32_t *handle,
                    error_info *error) {
    uint64_t number = 0;
    if (slice_to_id(id, &number))
        *handle = collector_number(&parser->collector, number);
    else if (slice_is_empty(id))
        return FAIL(error, ERROR_INPUT, "a vertex is missing");
    else if (style.numeric && !slice_to_count(id, &number))
        return FAIL(error, ERROR_INPUT, "'%.*s' stands among ids that are whole numbers",
                    SLICE_TEXT(id));
    else
        *handle = collector_text(&parser->collector, "", id);
    return true;
}

static bool add_neighbour(graph_parser *parser, uint32_t vertex, slice id, list_style style,
                          error_info *error) {
    uint32_t neighbour = 0;
    if (!take_id(parser, id, style, &neighbour, error))
        return false;
    collector_add(&parser->collector, vertex, neighbour);
    return true;
}

static bool take_neighbours(graph_parser *parser, uint32_t vertex, slice row, list_style style,
                            error_info *error) {
    if (style.with_degrees)
        field_next(&row, style.separators);
    for (bool in_cell = false; !slice_is_empty(row);) {
        const char *at = row.begin;
        uint64_t number = 0;
        if (style.numeric && scan_number(&at, &number) && (at == row.end || *at == ' ')) {
            collector_add(&parser->collector, vertex, collector_number(&parser->collector, number));
            row.begin = at + (at < row.end);
            continue;
        }
        /* Spreadsheets pad short rows with empty fields. */
        const slice id = field_next(&row, style.separators);
        const slice list = without_brackets(id);
        /* A table may have all the neighbours in one quoted cell. */
        if (!in_cell && slice_is_empty(row) &&
            (list.begin != id.begin || (style.numeric && count_fields(id, style.separators) > 1))) {
            row = list;
            in_cell = true;
        } else if (!slice_is_empty(id) && !add_neighbour(parser, vertex, id, style, error)) {
            return false;
        }
    }
    return true;
}

static bool take_neighbour_lines(graph_parser *parser, uint32_t vertex, slice row, list_style style,
                                 error_info *error) {
    uint64_t degree = 0;
    if (!slice_to_count(row, &degree))
        return FAIL(error, ERROR_INPUT, "'%.*s' is not a vertex's degree", SLICE_TEXT(row));
    for (; degree > 0; degree--) {
        if (!next_list(style.table, &parser->lines, &row))
            return FAIL(error, ERROR_INPUT, "a neighbour is missing; is the file cut short?");
        const slice id = field_next(&row, style.separators);
        if (!slice_is_empty(row) && *row.begin != '{')
            return FAIL(error, ERROR_INPUT, "'%.*s' follows a neighbour, and is no dictionary",
                        SLICE_TEXT(row));
        if (!add_neighbour(parser, vertex, id, style, error))
            return false;
    }
    return true;
}

/* NetworkX gives each vertex one line, and does not quote names that hold its separator. */
static bool rule_out_names_with_spaces(graph_parser *parser, list_style style, error_info *error) {
    slice vertices[SAMPLE_ROWS];
    line_reader lines = parser->lines;
    slice row;
    if (style.numeric || style.multiline ||
        !is_networkx_adjacency_list(content_lines(parser->content)))
        return true;
    for (size_t i = 0; i < SAMPLE_ROWS && next_list(style.table, &lines, &row); i++) {
        vertices[i] = take_vertex(&row, style);
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (!slices_equal(vertices[earlier], vertices[i]))
                continue;
            parser->lines = lines;
            return FAIL(error, ERROR_INPUT,
                        "'%.*s' starts a second line, so names seem to hold spaces; write the list "
                        "with tabs as its delimiter",
                        SLICE_TEXT(vertices[i]));
        }
    }
    return true;
}

bool parse_adjacency_list(graph_parser *parser, error_info *error) {
    read_comments(parser);
    table_layout table;
    const table_request request = {.purpose = TABLE_OF_LISTS, .reading = parser->reading.text};
    if (!table_detect(&table, &parser->lines, request, error))
        return false;
    parser->lines = table.body;
    const list_style style = detect_style(&table);
    if (!rule_out_names_with_spaces(parser, style, error))
        return false;
    if (style.with_degrees)
        text_append(&parser->notes, "; each line's second number was taken for its degree");
    collector_start(&parser->collector, parser_bytes_left(parser) + UINT16_MAX);
    for (slice row; next_list(style.table, &parser->lines, &row);) {
        uint32_t vertex = 0;
        if (!(take_id(parser, take_vertex(&row, style), style, &vertex, error) &&
              (style.multiline ? take_neighbour_lines : take_neighbours)(parser, vertex, row, style,
                                                                         error)))
            return false;
    }
    return table_is_read(&parser->lines, error);
}
