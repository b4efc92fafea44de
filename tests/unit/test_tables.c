/* Writes random tables with awkward names, separators and quotes, and reads them back. Every line
 * must be data or be counted in the description. The only other outcome is a refusal that names a
 * flag, and with the flags there is none. */
#include "tests/unit/unit.h"

#include "datasets/graph/read.h"
#include "datasets/key_file.h"
#include "datasets/random.h"

#include <stdlib.h>

enum { TABLES = 600, MAX_ROWS = 48, MAX_COLUMNS = 4 };

static const char *const names[] = {
    "kettle",     "Ann Lee",  "#tea",      "#1 fan", "%20off",    "% change",
    "//cdn.a/b",  "\"Big Al", "pipe 12\"", "O'Neil", "'s-Heer",   "Reno, Nevada",
    "a;b",        "x|y",      "(no name)", "Zürich", "two\nrows", "say \"hi\" twice",
    "key: value", "3M",       "A-1",       "a -> b", "source",    "tab\there"};

typedef struct {
    uint64_t seed, draws;
    char separator;
    enum { QUOTE_AS_NEEDED, QUOTE_TEXT, QUOTE_NOTHING } quoting;
    const char *line_end;
    size_t columns, rows;
    size_t chosen[2]; /* the column of keys twice, or the ends of edges */
    bool is_numeric[MAX_COLUMNS];
    bool has_comments;
    uint32_t cells[MAX_ROWS][MAX_COLUMNS]; /* numbers, or places in `names` */
    char *text;
} random_table;

static size_t draw(random_table *table, size_t choices) {
    return random_at(table->seed, table->draws++) % choices;
}

static void write_text(random_table *table, const char *cell) {
    const char special[] = {table->separator, '"', '\n', '\0'};
    const bool quoted = table->quoting == QUOTE_TEXT ||
                        (table->quoting == QUOTE_AS_NEEDED && strpbrk(cell, special));
    text_append(&table->text, "%s", quoted ? "\"" : "");
    for (const char *at = cell; *at; at++)
        text_append(&table->text, "%.*s", 1 + (quoted && *at == '"'),
                    *at == '"' ? "\"\"" : (char[]){*at, '\0'});
    text_append(&table->text, "%s", quoted ? "\"" : "");
}

static void end_cell(random_table *table, size_t column) {
    text_append(&table->text, "%s",
                column + 1 < table->columns ? (char[]){table->separator, '\0'} : table->line_end);
}

static void write_other_lines(random_table *table) {
    if (table->has_comments && draw(table, 8) == 0)
        text_append(&table->text, "# a note%s", table->line_end);
    if (draw(table, 24) == 0)
        text_append(&table->text, "%s", table->line_end);
}

static void write_row(random_table *table, uint32_t *cells) {
    for (size_t column = 0; column < table->columns; column++) {
        do {
            cells[column] =
                (uint32_t)draw(table, table->is_numeric[column] ? 5000 : COUNT_OF(names));
        } while (!table->is_numeric[column] && table->quoting == QUOTE_NOTHING &&
                 strpbrk(names[cells[column]], "\t\n"));
        if (table->is_numeric[column])
            text_append(&table->text, "%u", cells[column]);
        else
            write_text(table, names[cells[column]]);
        end_cell(table, column);
    }
}

static void write_table(random_table *table, uint64_t seed, bool of_edges) {
    static const char *const headings[] = {"name", "note, short", "size (kg)", "Größe"};
    *table = (random_table){.seed = seed};
    table->separator = ",;\t|"[draw(table, 4)];
    table->quoting = draw(table, table->separator == '\t' ? 3 : 2) % 3;
    table->line_end = draw(table, 2) ? "\n" : "\r\n";
    table->columns = 2 + draw(table, MAX_COLUMNS - 1);
    table->rows = 2 + draw(table, MAX_ROWS - 1);
    table->has_comments = draw(table, 4) == 0;
    table->chosen[0] = draw(table, table->columns);
    table->chosen[1] =
        (table->chosen[0] + (of_edges ? 1 + draw(table, table->columns - 1) : 0)) % table->columns;
    write_other_lines(table);
    for (size_t column = 0; column < table->columns; column++) {
        const bool is_chosen = column == table->chosen[0] || column == table->chosen[1];
        table->is_numeric[column] = is_chosen ? !of_edges : draw(table, 2);
        write_text(table, !is_chosen                   ? headings[column]
                          : !of_edges                  ? "key"
                          : column == table->chosen[0] ? "from"
                                                       : "to");
        end_cell(table, column);
    }
    for (size_t row = 0; row < table->rows; row++) {
        write_other_lines(table);
        write_row(table, table->cells[row]);
    }
}

static file_content content_of(const random_table *table) {
    file_content content = {.name = text_new("table"), .file_size = strlen(table->text)};
    content_replace(&content, text_new("%s", table->text), content.file_size);
    return content;
}

static text_reading all_flags(const random_table *table) {
    return (text_reading){.header = HEADER_YES, .comments = table->has_comments ? NULL : ""};
}

static bool accounts_for_lines(const random_table *table, const char *description) {
    size_t lines = 0;
    for (const char *at = table->text; *at; at++)
        lines += *at == '\n';
    size_t counted = table->rows;
    const char *list = strstr(description, "besides the data:");
    for (const char *at = list; at && *at && *at != ';'; at++)
        counted += *at == ':' || *at == ',' ? strtoul(at + 1, NULL, 10) : 0;
    return counted == lines;
}

/* False if the table is refused. */
static bool keys_are_read(const random_table *table, text_reading reading, error_info *error) {
    file_content content = content_of(table);
    key_list list;
    const bool is_read = keys_parse(
        &list, &content, (key_reading){.type = PB_U32, .text = reading, .column = "key"}, error);
    bool is_right = is_read && list.count == table->rows;
    for (size_t row = 0; is_right && row < table->rows; row++)
        is_right = ((uint32_t *)list.keys)[row] == table->cells[row][table->chosen[0]];
    if (is_read && !(is_right && accounts_for_lines(table, list.description)))
        fail_msg("%s\n%s", list.description, table->text);
    keys_free(&list);
    content_free(&content);
    return is_read;
}

static bool has_the_edges(const random_table *table, const graph_file *file) {
    bool written[COUNT_OF(names)][COUNT_OF(names)] = {{false}};
    size_t arcs = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const uint32_t from = table->cells[row][table->chosen[0]];
        const uint32_t to = table->cells[row][table->chosen[1]];
        if (from == to || written[from][to])
            continue;
        written[from][to] = true;
        arcs++;
        uint32_t ends[2] = {0, 0};
        if (!vertex_named(&file->names, file->graph.vertices, names[from], &ends[0]) ||
            !vertex_named(&file->names, file->graph.vertices, names[to], &ends[1]))
            return false;
        bool found = false;
        for (size_t i = 0; i < degree_of(file->graph.out, ends[0]); i++)
            found |= file->graph.out.ends[file->graph.out.offsets[ends[0]] + i] == ends[1];
        if (!found)
            return false;
    }
    return arcs == file->graph.arcs;
}

static bool edges_are_read(const random_table *table, text_reading reading, error_info *error) {
    file_content content = content_of(table);
    graph_file file;
    const bool is_read = graph_parse(
        &file, &content, (graph_reading){.format = FORMAT_DETECT, .text = reading}, error);
    if (is_read && !(has_the_edges(table, &file) && accounts_for_lines(table, file.description)))
        fail_msg("%s\n%s", file.description, table->text);
    graph_file_free(&file);
    content_free(&content);
    return is_read;
}

static void read_tables_back(bool of_edges) {
    bool (*const is_read)(const random_table *, text_reading, error_info *) =
        of_edges ? edges_are_read : keys_are_read;
    size_t refusals = 0;
    for (uint64_t seed = 0; seed < TABLES; seed++) {
        random_table table;
        error_info error;
        write_table(&table, seed, of_edges);
        const bool is_refused = !is_read(&table, (text_reading){0}, &error);
        refusals += is_refused;
        if ((is_refused && !strstr(error.message, " --")) ||
            !is_read(&table, all_flags(&table), &error))
            fail_msg("%s\n%s", error.message, table.text);
        free(table.text);
    }
    assert_in_range(refusals, 0, TABLES / 50);
}

TEST(keys_are_read_back) {
    read_tables_back(false);
}

TEST(edges_are_read_back) {
    read_tables_back(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(keys_are_read_back),
                                       cmocka_unit_test(edges_are_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
