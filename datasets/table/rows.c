#include "datasets/table/rows.h"

#include "datasets/input/numbers.h"
#include "datasets/support/memory.h"

enum { MAX_WRAPPED_BYTES = 256 };

static bool is_separator(char letter, char separator) {
    return letter == separator || (separator == SEPARATOR_BLANKS && letter == '\t');
}

static bool starts_cell(const char *at, table_row row) {
    while (at > row.text.begin && at[-1] == ' ' && row.separator != SEPARATOR_BLANKS)
        at--;
    return at == row.text.begin || is_separator(at[-1], row.separator);
}

/* The quote that ends the cell which `open` starts, on any line. NULL if `open` is a stray. */
static const char *closing_quote(const char *open, char separator) {
    const char *at = strchr(open + 1, '"');
    while (at && at[1] == '"')
        at = strchr(at + 2, '"');
    if (!at)
        return NULL;
    const char *after = at + 1;
    while (*after == ' ' && separator != SEPARATOR_BLANKS)
        after++;
    return is_separator(*after, separator) || strchr("\r\n", *after) ? at : NULL;
}

static size_t count_tabs(const char *at, const char *end) {
    size_t tabs = 0;
    for (; at < end; at++)
        tabs += *at == '\t';
    return tabs;
}

/* Extends the row to the line that has `close`. Tab-separated files seldom quote, so there two
 * lines that are each a full row stay apart. */
static bool join_lines(table_row *row, line_reader *lines, const char *close, size_t width) {
    line_reader ahead = *lines;
    const char *last = ahead.next;
    for (slice line; ahead.next <= close; line_next(&ahead, &line))
        last = ahead.next;
    if (row->separator == '\t' && width > 1 &&
        count_tabs(row->text.begin, lines->next) + 1 >= width &&
        count_tabs(last, ahead.next) + 1 >= width)
        return false;
    ahead.tally.skipped[LINE_CONTINUATION] += ahead.number - lines->number;
    *lines = ahead;
    row->text.end = slice_trim((slice){close, close + strcspn(close, "\r\n")}).end;
    return true;
}

/* Whether the apostrophe or bracket at `open` is closed beyond a separator. */
static bool wraps_separator(const char *open, table_row row) {
    const size_t most = min_size((size_t)(row.text.end - open) - 1, MAX_WRAPPED_BYTES);
    const char *close = memchr(open + 1, *open == '(' ? ')' : '\'', most);
    return close && slice_has((slice){open, close}, row.separator);
}

/* NetworkX ends each row with a Python dictionary, whose commas and colons are no separators. */
static slice without_attributes(slice text) {
    const char *brace = text.end[-1] == '}' ? memchr(text.begin, '{', slice_length(text)) : NULL;
    if (brace && brace > text.begin && strchr(" \t", brace[-1]) && strchr("'}", brace[1]))
        text.end = brace - 1;
    return text;
}

/* What only looked like quoting leaves the row short of cells. */
static table_row with_fitting_quoting(table_row row, size_t width) {
    if (row_full_width(row) >= width)
        return row;
    const quoting plainer[] = {QUOTING_DOUBLE,
                               row.separator == '\t' ? QUOTING_NONE : QUOTING_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(plainer); i++) {
        const table_row other = {row.text, row.separator, plainer[i]};
        if (row_full_width(other) == width)
            return other;
    }
    return row;
}

table_row row_starting(slice line, line_reader *lines, char separator, size_t width) {
    /* A leading tab may be an empty first cell. */
    while (separator == '\t' && line.begin > lines->start && line.begin[-1] == '\t')
        line.begin--;
    table_row row = {line, separator, QUOTING_NONE};
    bool hides_separator = false;
    for (const char *at = line.begin; (at += strcspn(at, "\"'(\r\n")) < row.text.end; at++) {
        if (!starts_cell(at, row) && !(*at == '(' && at[-1] == ' '))
            continue;
        if (*at != '"') {
            row.quoting = QUOTING_ANY;
            hides_separator |= wraps_separator(at, row);
            continue;
        }
        row.quoting = row.quoting == QUOTING_NONE ? QUOTING_DOUBLE : row.quoting;
        const char *close = closing_quote(at, separator);
        if (close && close >= row.text.end && !join_lines(&row, lines, close, width))
            close = NULL;
        hides_separator |= separator == '\t' && (!close || slice_has((slice){at, close}, '\t'));
        at = close ? close : at;
    }
    row.text = without_attributes(row.text);
    return hides_separator ? with_fitting_quoting(row, width) : row;
}

/* Spreadsheets pad a single column with the separators of empty ones. */
static slice take_only_cell(table_row *row) {
    slice cell = row->text;
    row->text.begin = cell.end;
    while (cell.begin < cell.end && strchr(",;\t ", cell.end[-1]))
        cell.end--;
    return row->quoting == QUOTING_NONE ? cell : field_take(&cell, "\n", row->quoting);
}

static slice take_before_arrow(table_row *row) {
    slice cell = field_take(&row->text, ">", QUOTING_ANY);
    if (slice_is_empty(cell))
        return cell;
    cell.end -= cell.end[-1] == '-';
    slice words = cell;
    const slice first = field_next(&words, " ");
    return slice_to_count(first, &(uint64_t){0}) ? first : field_next(&cell, "\t");
}

slice row_take(table_row *row) {
    if (row->separator == SEPARATOR_NONE)
        return take_only_cell(row);
    if (row->separator == SEPARATOR_ARROW)
        return take_before_arrow(row);
    if (row->quoting != QUOTING_NONE || row->separator == SEPARATOR_BLANKS)
        return field_take(&row->text, (char[]){row->separator, '\0'}, row->quoting);
    slice cell = {row->text.begin, row->text.begin};
    while (cell.end < row->text.end && *cell.end != row->separator)
        cell.end++;
    row->text.begin = cell.end + (cell.end < row->text.end);
    return slice_trim(cell);
}

slice row_cell(table_row row, size_t column) {
    for (size_t i = 0; i < column && !row_is_done(row); i++)
        row_take(&row);
    return row_take(&row);
}

size_t row_width(table_row row) {
    size_t width = 0;
    for (size_t column = 1; !row_is_done(row); column++)
        width = slice_is_empty(row_take(&row)) ? width : column;
    return width;
}

size_t row_full_width(table_row row) {
    size_t width = !row_is_done(row) && row.text.end[-1] == row.separator;
    for (; !row_is_done(row); width++)
        row_take(&row);
    return width;
}

bool row_is_total(table_row row) {
    const slice label = row_take(&row);
    return slice_is_among(label, "total totals total: sum mean average") ||
           slice_is(label, "grand total");
}

bool cell_is_arrow(slice cell) {
    return slice_length(cell) <= 2 && slice_starts(cell, "-") && slice_is_among(cell, "-> -- -");
}

char *cell_unescaped(table_row row, slice cell) {
    if (row.quoting == QUOTING_NONE || cell.end == row.text.end || *cell.end != '"' ||
        !slice_has(cell, '"'))
        return NULL;
    char *text = array_new(slice_length(cell) + 1, 1);
    char *out = text;
    for (const char *at = cell.begin; at < cell.end; at += 1 + (at[0] == '"' && at[1] == '"'))
        *out++ = *at;
    return text;
}

static bool holds_only(slice line, const char *letters) {
    return line.begin + strspn(line.begin, letters) >= line.end;
}

bool is_blank_row(slice line) {
    return holds_only(line, " \t,;|\"");
}

bool skip_empty_line(slice line, line_reader *lines) {
    const bool is_rule =
        (slice_length(line) > 2 && holds_only(line, "-=+|: \t")) || slice_starts(line, "```");
    const bool names_separator =
        slice_length(line) <= strlen("sep=;") && slice_starts(line, "sep=");
    const line_kind kind = is_blank_row(line) ? LINE_BLANK
                           : is_rule          ? LINE_RULE
                           : names_separator  ? LINE_TITLE
                                              : LINE_KINDS;
    if (kind != LINE_KINDS)
        lines->tally.skipped[kind]++;
    return kind != LINE_KINDS;
}

slice without_comment_mark(slice text) {
    if (line_is_comment(text, USUAL_COMMENT_MARKS)) {
        for (const char mark = *text.begin; text.begin < text.end && *text.begin == mark;)
            text.begin++;
    }
    return text;
}

bool mark_stands_apart(table_row row) {
    const slice rest = without_comment_mark(slice_trim(row.text));
    return slice_is_empty(rest) || *rest.begin == ' ' ||
           (*rest.begin == '\t' && row.separator != '\t');
}
