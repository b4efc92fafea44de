#include "datasets/input/table.h"

enum { SAMPLE_ROWS = 32, MAX_TITLE_ROWS = 16, MAX_COLUMNS = 32 };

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
        row->fields[i] = row_field(&rest, separator);
        filled = slice_is_empty(row->fields[i]) ? filled : i + 1;
    }
    row->count = filled + row_width(rest, separator);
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
        field_is_arrow(row->fields[1]) && (row->count == 3 || slice_is_number(row->fields[3]));
    return separator == ':' || (separator == ' ' && !around_arrow) ? 1 : 2;
}

/* With two tabs in most rows, blanks are within fields, and two tabs together are an empty cell. */
static bool is_tab_table(sample_row *rows, size_t count) {
    size_t full_rows = 0;
    for (sample_row *row = rows; row < rows + count; row++) {
        split(row, "\t");
        full_rows += row->count > 2 && !slice_is_empty(row->fields[0]) &&
                     !slice_is_empty(row->fields[1]) && !slice_has(row->fields[0], ' ');
    }
    return 2 * full_rows > count;
}

static char choose_separator(sample_row *rows, size_t count) {
    if (is_tab_table(rows, count))
        return '\t';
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

static bool is_absent(slice field) {
    return slice_is_empty(field) || slice_is_missing(field);
}

/* Whether some column has a word in this row, and numbers in the rows below that have a value. */
static bool is_above_numbers(const sample_row *row, const sample_row *end) {
    if (slice_is_number(row->fields[0]) && slice_is_number(row->fields[1]))
        return false;
    for (size_t column = 0; column < min_size(row->count, MAX_COLUMNS); column++) {
        bool fits = !slice_is_number(row->fields[column]) && !is_absent(row->fields[column]);
        size_t numbers = 0;
        for (const sample_row *below = row + 1; fits && below < end; below++) {
            const bool is_number = slice_is_number(below->fields[column]);
            numbers += is_number;
            fits = is_number || (is_absent(below->fields[column]) && below->count > 0);
        }
        if (fits && 2 * numbers >= (size_t)(end - row))
            return true;
    }
    return false;
}

static bool has_field(slice row, const char *separator, slice name) {
    while (!slice_is_empty(row)) {
        const slice field = row_field(&row, separator);
        if (slice_length(field) == slice_length(name) &&
            strncasecmp(field.begin, name.begin, slice_length(name)) == 0)
            return true;
    }
    return false;
}

/* Whether the row has the chosen columns' names. A number is a name only if it can number no
 * column: a year, or the 0 of pandas' "0,1,2". */
static bool has_chosen_names(const sample_row *row, const char *separator, bool is_first,
                             const table_request *request) {
    bool named = false;
    for (size_t i = 0; i < request->columns && !slice_is_empty(request->chosen[i]); i++) {
        uint64_t number = 0;
        const bool is_count = slice_to_count(request->chosen[i], &number);
        if (is_count && number > 0 && number <= row->count)
            continue;
        if (!has_field(row->text, separator, request->chosen[i]) || (is_count && !is_first) ||
            (is_count && number == 0 && (*separator == ' ' || !slice_is(row->fields[0], "0"))))
            return false;
        named = true;
    }
    return named;
}

/* pandas and R leave the name above their row numbers empty. */
static bool heads_row_numbers(const sample_row *row, const sample_row *end) {
    return row + 1 < end && slice_is_empty(row->fields[0]) && !slice_is_empty(row->fields[1]) &&
           !slice_is_number(row->fields[1]) && slice_looks_numeric(row[1].fields[0]);
}

/* How many leading rows are titles and headers. */
static size_t count_head_rows(const sample_row *rows, size_t count, const char *separator,
                              const table_request *request) {
    if (request->header == HEADER_NO || count == 0)
        return 0;
    if (count > 1 && line_numbers_columns(rows[0].text, separator))
        return 1;
    const size_t most = min_size(count, MAX_TITLE_ROWS);
    for (size_t i = 0; i < most; i++) {
        if (has_chosen_names(&rows[i], separator, i == 0, request) ||
            heads_row_numbers(&rows[i], rows + count))
            return i + 1;
        if (starts_with_two_counts(&rows[i]))
            break;
    }
    for (size_t i = 0; i < most && !starts_with_two_counts(&rows[i]); i++) {
        /* Rows above a header are titles only if they are narrower than it, or it heads numbers. */
        const bool heads_numbers = is_above_numbers(&rows[i], rows + count);
        bool has_data_above = false;
        for (size_t above = 0; above < i; above++)
            has_data_above |= rows[above].count == rows[i].count;
        const bool data_follows =
            i + 1 < count && (request->columns == 1 || starts_with_two_counts(&rows[i + 1]));
        if (has_data_above && !(heads_numbers && data_follows && 2 * i < count))
            continue;
        if (heads_numbers ||
            (request->is_header && request->is_header(rows[i].text, separator, rows[i].after)))
            return i + 1;
    }
    size_t titles = 0;
    while (titles + 1 < count && rows[titles].count < 2 && !slice_is_number(rows[titles].fields[0]))
        titles++;
    return titles + (request->header == HEADER_YES);
}

/* Of equally common widths, the later: titles come first. */
static size_t usual_width(const sample_row *rows, const sample_row *end) {
    size_t width = 0;
    size_t most = 0;
    for (const sample_row *row = rows; row < end; row++) {
        size_t same = 0;
        for (const sample_row *other = rows; other < end; other++)
            same += other->count == row->count;
        width = same >= most ? row->count : width;
        most = max_size(most, same);
    }
    return width;
}

/* NumPy and SNAP put the names in the last comment above the rows. */
static slice names_in_comment(line_reader lines, const table_layout *table, const char *marks) {
    slice names = {0};
    for (slice line; line_next_filled(&lines, "", &line) && line_is_comment(line, marks);)
        names = slice_trim((slice){line.begin + 1, line.end});
    bool fits = !slice_is_empty(names) && row_width(names, table->separator) == table->width;
    for (slice rest = names; fits && !slice_is_empty(rest);) {
        const slice name = row_field(&rest, table->separator);
        fits = !slice_looks_numeric(name) && !slice_ends(name, ":");
    }
    return fits ? names : (slice){0};
}

/* What pandas and R call the column of row numbers. */
static bool names_index(slice name) {
    return slice_is_empty(name) || slice_is_among(name, "index level_0 ...1") ||
           slice_starts(name, "Unnamed: ");
}

/* R quotes its row names, and pandas leaves a gap above its row numbers. */
static bool index_is_marked(const sample_row *header) {
    const char *begin = header->text.begin;
    return (*begin == '"' && *header[1].text.begin == '"') ||
           (begin > header->after.start && begin[-1] == ' ');
}

/* Whether the rows below the header all have one more field than it, which tells them apart. */
static bool has_unnamed_index(const sample_row *header, const sample_row *end, size_t columns) {
    if (header->count < columns || header + 1 == end)
        return false;
    const bool marked = index_is_marked(header);
    uint64_t previous = 0;
    for (const sample_row *row = header + 1; row < end; row++) {
        uint64_t number = 0;
        const bool is_count = slice_to_count(row->fields[0], &number);
        const bool ends_in_weight = columns == 2 && header->count == 2 &&
                                    slice_is_number(row->fields[2]) &&
                                    !field_whole_number(row->fields[2], &(uint64_t){0});
        if (row->count != header->count + 1 || ends_in_weight ||
            (!is_count && !(marked && columns == 1)) ||
            (!marked && row > header + 1 && number <= previous))
            return false;
        for (const sample_row *before = header + 1; before < row; before++) {
            if (slices_equal(before->fields[0], row->fields[0]))
                return false;
        }
        previous = number;
    }
    return true;
}

static void take_header(table_layout *table, const sample_row *header, const sample_row *end,
                        size_t columns) {
    table->header = header->text;
    table->body = header->after;
    table->header_line = header->after.number;
    while (table->index_columns + columns < min_size(header->count, MAX_COLUMNS) &&
           names_index(header->fields[table->index_columns]))
        table->index_columns++;
    if (!has_unnamed_index(header, end, columns))
        return;
    table->unnamed = index_is_marked(header);
    table->index_columns += table->unnamed;
    table->may_be_numbered = !table->unnamed && end - header > 2;
}

table_layout table_detect(line_reader lines, const table_request *request) {
    sample_row rows[SAMPLE_ROWS];
    size_t count = 0;
    table_layout table = {.body = lines};
    for (line_reader ahead = lines;
         count < SAMPLE_ROWS && row_next(&ahead, request->comment_marks, &rows[count].text);)
        rows[count++].after = ahead;
    *table.separator = choose_separator(rows, count);
    for (size_t i = 0; i < count; i++)
        split(&rows[i], table.separator);
    const size_t head = count_head_rows(rows, count, table.separator, request);
    table.width = usual_width(rows + head, rows + count);
    if (head > 0)
        take_header(&table, &rows[head - 1], rows + count, request->columns);
    else if (request->header != HEADER_NO)
        table.header = names_in_comment(lines, &table, request->comment_marks);
    if (head > 1 && rows[head - 2].count == rows[head - 1].count &&
        rows[head - 2].after.number + 1 == table.header_line)
        table.above = rows[head - 2].text;
    return table;
}
