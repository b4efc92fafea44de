#include "datasets/graph/table.h"

#include <ctype.h>
#include <stdio.h>

enum { SAMPLE_ROWS = 32, MAX_TITLE_ROWS = 16, MAX_COLUMNS = 32 };

/* In lower case, without the spaces, underscores and dots that people put in them. */
static const char *const end_names[2][24] = {
    {"source",     "src",     "from",      "origin", "start",  "node1",    "nodea",
     "vertex1",    "id1",     "v1",        "parent", "sender", "follower", "fromnode",
     "sourcenode", "srcnode", "startnode", "ego",    "orig",   NULL},
    {"target",   "dst",       "to",       "destination", "dest",       "end",
     "node2",    "nodeb",     "vertex2",  "id2",         "v2",         "child",
     "receiver", "recipient", "followee", "tonode",      "targetnode", "dstnode",
     "endnode",  "alter",     "tgt",      NULL}};

/* What may follow those. Times and ports also come in pairs, but are no vertices. */
static const char *const name_endings[] = {
    "",        "id",   "name",    "node", "vertex",  "ip",   "addr", "address",
    "airport", "city", "station", "user", "account", "page", "url",  NULL};

typedef struct {
    slice text;
    line_reader after;
    slice fields[MAX_COLUMNS];
    size_t count;
} sample_row;

static void split(sample_row *row, const char *separator) {
    slice rest = row->text;
    size_t filled = 0;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        row->fields[i] = table_field(&rest, separator);
        filled = slice_is_empty(row->fields[i]) ? filled : i + 1;
    }
    row->count = filled;
}

static bool is_number(slice field) {
    const char *at = field.begin;
    while (at < field.end && strchr("0123456789+-.,eE", *at))
        at++;
    return at == field.end && slice_looks_numeric(field);
}

static bool starts_with_two_counts(const sample_row *row) {
    uint64_t ignored = 0;
    return slice_to_count(row->fields[0], &ignored) && slice_to_count(row->fields[1], &ignored);
}

/* Two numbers count for more than any two fields, and blanks and colons are also found in names. */
static size_t score_split(const sample_row *row, char separator) {
    if (row->count < 2)
        return 0;
    if (starts_with_two_counts(row))
        return 3;
    const bool around_arrow =
        table_is_arrow(row->fields[1]) && (row->count == 3 || is_number(row->fields[3]));
    return separator == ':' || (separator == ' ' && !around_arrow) ? 1 : 2;
}

static char choose_separator(sample_row *rows, size_t count) {
    char best = ' ';
    size_t best_score = 0;
    for (const char *candidate = "\t;,| :>"; *candidate; candidate++) {
        size_t score = 0;
        for (sample_row *row = rows; row < rows + count; row++) {
            split(row, (char[]){*candidate, '\0'});
            score += score_split(row, *candidate);
        }
        if (score > best_score) {
            best = *candidate;
            best_score = score;
        }
    }
    return best;
}

static bool is_listed(const char *const *list, const char *word) {
    while (*list && strcmp(*list, word) != 0)
        list++;
    return *list;
}

static bool names_end(slice field, size_t end) {
    char plain[32] = "";
    size_t length = 0;
    for (const char *at = field.begin; at < field.end && length + 1 < sizeof plain; at++) {
        if (isalnum((uint8_t)*at))
            plain[length++] = (char)tolower((uint8_t)*at);
    }
    plain[length] = '\0';
    for (const char *const *name = end_names[end]; *name; name++) {
        const char *rest = strlen(*name) <= length && strncmp(plain, *name, strlen(*name)) == 0
                               ? plain + strlen(*name)
                               : NULL;
        if (rest && is_listed(name_endings, rest))
            return true;
    }
    return false;
}

static bool find_named_columns(const sample_row *row, size_t columns[2]) {
    size_t found[2] = {0, 0};
    for (size_t end = 0; end < 2; end++) {
        while (found[end] < row->count && !names_end(row->fields[found[end]], end))
            found[end]++;
    }
    const bool both = found[0] < row->count && found[1] < row->count;
    if (both)
        memcpy(columns, found, sizeof found);
    return both;
}

/* Whether some column has a word in this row, and numbers in all the rows below. */
static bool is_above_numbers(const sample_row *row, const sample_row *end) {
    if (is_number(row->fields[0]) && is_number(row->fields[1]))
        return false;
    for (size_t column = 0; column < row->count && row + 1 < end; column++) {
        const slice field = row->fields[column];
        bool fits = !is_number(field) && !slice_is_empty(field) && !slice_is_missing(field);
        for (const sample_row *below = row + 1; fits && below < end; below++)
            fits = is_number(below->fields[column]);
        if (fits)
            return true;
    }
    return false;
}

/* How many leading rows are titles and headers. */
static size_t count_head_rows(const sample_row *rows, size_t count, header_rule rule,
                              size_t columns[2]) {
    if (rule == HEADER_NO || count == 0)
        return 0;
    for (size_t i = 0; i < min_size(count, MAX_TITLE_ROWS) && !starts_with_two_counts(&rows[i]);
         i++) {
        /* Rows above a header are titles only if they are narrower than it, or it heads numbers. */
        const bool heads_numbers = is_above_numbers(&rows[i], rows + count);
        bool has_edges_above = false;
        for (size_t above = 0; above < i; above++)
            has_edges_above |= rows[above].count == rows[i].count;
        if (has_edges_above && !(heads_numbers && i + 1 < count &&
                                 starts_with_two_counts(&rows[i + 1]) && 2 * i < count))
            continue;
        if (find_named_columns(&rows[i], columns) || heads_numbers)
            return i + 1;
    }
    size_t titles = 0;
    while (titles + 1 < count && rows[titles].count < 2 && !is_number(rows[titles].fields[0]))
        titles++;
    return titles + (rule == HEADER_YES);
}

/* What pandas and R call the column of row numbers. */
static bool names_index(slice name) {
    return slice_is_empty(name) || slice_is(name, "index") ||
           strncmp(name.begin, "Unnamed: ", 9) == 0;
}

/* Whether the rows below the header all have one more field than it, the first being their number.
 */
static bool has_unnamed_index(const sample_row *header, const sample_row *end) {
    uint64_t previous = 0;
    for (const sample_row *row = header + 1; row < end; row++) {
        uint64_t number = 0;
        if (row->count != header->count + 1 || !slice_to_count(row->fields[0], &number) ||
            (row > header + 1 && number <= previous) ||
            (header->count == 2 && is_number(row->fields[2]) &&
             !table_whole_number(row->fields[2], &(uint64_t){0})))
            return false;
        previous = number;
    }
    return header->count > 1 && header + 1 < end;
}

/* R quotes its row numbers, and pandas leaves a gap above them. */
static bool index_is_marked(const sample_row *header) {
    const char *begin = header->text.begin;
    return (*begin == '"' && *header[1].text.begin == '"') ||
           (begin > header->after.start && begin[-1] == ' ');
}

table_layout table_survey(graph_parser *parser) {
    sample_row rows[SAMPLE_ROWS];
    size_t count = 0;
    for (line_reader lines = parser->lines;
         count < SAMPLE_ROWS && table_next_row(&lines, &rows[count].text);)
        rows[count++].after = lines;
    table_layout layout = {
        .separator = {choose_separator(rows, count)}, .columns = {0, 1}, .body = parser->lines};
    for (size_t i = 0; i < count; i++)
        split(&rows[i], layout.separator);
    const bool unnamed = count > 1 && parser->header != HEADER_NO &&
                         line_numbers_columns(rows[0].text, layout.separator);
    const size_t head = unnamed ? 1 : count_head_rows(rows, count, parser->header, layout.columns);
    if (head == 0)
        return layout;
    const sample_row *header = &rows[head - 1];
    for (size_t i = 0; layout.columns[0] == i && layout.columns[1] == i + 1 &&
                       i + 2 < header->count && names_index(header->fields[i]);
         i++)
        memcpy(layout.columns, (size_t[]){i + 1, i + 2}, sizeof layout.columns);
    layout.header = header->text;
    layout.body = header->after;
    parser->file->header_line = header->after.number;
    for (size_t end = 0; end < 2 && header->count > 1; end++)
        snprintf(parser->file->columns[end], sizeof parser->file->columns[end], "%.*s",
                 SLICE_TEXT(header->fields[layout.columns[end]]));
    if (!has_unnamed_index(header, rows + count))
        return layout;
    const bool marked = index_is_marked(header);
    layout.may_be_numbered = !marked && count - head > 1;
    layout.columns[0] += marked;
    layout.columns[1] += marked;
    return layout;
}
