#include "cli/commands/command.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long() returns this plus an option's index, which no letter can equal. */
enum { FIRST_CODE = 256, MAX_OPTIONS = 256, PLAIN_WORD = 1 };

typedef struct {
    struct option rows[MAX_OPTIONS];
    const char *names[MAX_OPTIONS];
    const command_option *own[MAX_OPTIONS]; /* NULL for the families' */
    const axis *axes[MAX_OPTIONS];          /* NULL for the command's own */
    char letters[2 * MAX_OPTIONS];
    size_t count;
} option_table;

static size_t row_named(const option_table *table, const char *name) {
    size_t row = 0;
    while (row < table->count && strcmp(table->names[row], name) != 0)
        row++;
    return row;
}

/* Families may share an option, and a command may redefine one that it borrows. */
static bool add_option(option_table *table, const command_option *own, const axis *axis) {
    const char *name = own ? own->name : axis->option;
    const bool takes_value = own ? own->value_name != NULL : axis->kind != AXIS_SWITCH;
    const int letter = own ? own->letter : 0;
    const size_t row = row_named(table, name);
    if (row < table->count || row + 2 == MAX_OPTIONS)
        return own || (table->axes[row] && table->rows[row].has_arg == takes_value);
    table->rows[row] = (struct option){name, takes_value ? required_argument : no_argument, NULL,
                                       letter ? letter : FIRST_CODE + (int)row};
    table->own[row] = own;
    table->axes[row] = axis;
    table->names[table->count++] = name;
    if (letter)
        sprintf(strchr(table->letters, 0), "%c%s", letter, takes_value ? ":" : "");
    return true;
}

static bool fill_table(option_table *table, const command *command, pb_error *error) {
    *table = (option_table){.letters = "-:"};
    static const command_option help = {"help", .letter = 'h'};
    const struct command *owner = command;
    do {
        for (const command_option *option = owner->options; option->name; option++)
            add_option(table, option, NULL);
    } while ((owner = owner->borrows));
    add_option(table, &help, NULL);
    for (const family *const *family = families; command->takes_axes && *family; family++) {
        for (size_t a = 0; a < (*family)->axis_count; a++) {
            if (!add_option(table, NULL, &(*family)->axes[a]))
                return FAIL(error, ERROR_INPUT, "%s cannot have the option --%s, which is taken",
                            (*family)->name, (*family)->axes[a].option);
        }
    }
    /* --count is short for --counts, though it begins --counters too. */
    table->rows[table->count] = table->rows[row_named(table, "counts")];
    table->rows[table->count].name = command->takes_axes ? "count" : NULL;
    return true;
}

static size_t row_of(const option_table *table, int code) {
    size_t row = 0;
    while (row < table->count && table->rows[row].val != code)
        row++;
    return row;
}

static bool reject(const option_table *table, const command *command, int code, const char *word,
                   pb_error *error) {
    const size_t row = row_of(table, optopt);
    if (row < table->count)
        return FAIL(error, ERROR_INPUT, "--%s %s", table->names[row],
                    code == ':' ? "needs a value" : "takes no value");
    if (optopt)
        return FAIL(error, ERROR_INPUT, "unknown option '-%c'; see `pbench %s --help`", optopt,
                    command->name);
    char *name = text_new("%.*s", (int)strcspn(word + 2, "="), word + 2);
    error_set(error, ERROR_INPUT,
              "unknown option '--%s'; did you mean '--%s'? See `pbench %s --help`", name,
              nearest_name(name, table->names), command->name);
    free(name);
    return false;
}

void arguments_add(arguments *arguments, given_option option) {
    arguments->options = array_grow(arguments->options, arguments->option_count, sizeof option);
    arguments->options[arguments->option_count++] = option;
}

static void store(arguments *arguments, const option_table *table, size_t row) {
    const char *name = table->names[row];
    const char *earlier = argument(arguments, name);
    const char *value = optarg;
    if (earlier && table->axes[row] && table->axes[row]->repeatable)
        value = interned("%s\n%s", earlier, optarg);
    else if (earlier && !(table->own[row] && table->own[row]->repeatable))
        fprintf(stderr, "pbench: --%s was given twice; the last value, '%s', replaces '%s'\n", name,
                optarg, earlier);
    arguments_add(arguments, (given_option){name, value, !table->own[row]});
}

/* A first pass, in which options may still be unknown. The gate's sides load their own plug-ins and
 * report any failure, so the gate only tries, and tries its new side too. */
static bool load_plugins(const command *command, int count, char *const *words, pb_error *error) {
    option_table table;
    fill_table(&table, command, &(pb_error){0});
    text_list paths = {0};
    double timeout = DEFAULT_TIMEOUT;
    optind = 0;
    for (int code = 0; (code = getopt_long(count, words, table.letters, table.rows, NULL)) != -1;) {
        const char *name = table.names[row_of(&table, code)];
        if (name && (strcmp(name, "plugin") == 0 || strcmp(name, "new") == 0))
            APPEND(paths, optarg);
        if (name && strcmp(name, "timeout") == 0 && !parse_seconds(optarg, &timeout, error))
            return FAIL_WITHIN(error, "--timeout");
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (!registry_load(paths.items[i], timeout, error) && !command->borrows)
            return false;
    }
    return true;
}

bool command_parse(const command *command, char *const *words, arguments *arguments,
                   pb_error *error) {
    int count = 0;
    while (words[count])
        count++;
    *arguments =
        (struct arguments){.files = array_new((size_t)count, sizeof *words), .typed = words};
    option_table table;
    if (!load_plugins(command, count, words, error) || !fill_table(&table, command, error))
        return false;
    optind = 0;
    size_t row = table.count;
    for (int code = 0; (code = getopt_long(count, words, table.letters, table.rows, NULL)) != -1;) {
        if (code == '?' || code == ':')
            return reject(&table, command, code, words[optind - 1], error);
        row = code == PLAIN_WORD ? row : row_of(&table, code);
        if (code != PLAIN_WORD || (table.own[row] && table.own[row]->takes_files))
            store(arguments, &table, row);
        else
            arguments->files[arguments->file_count++] = optarg;
    }
    while (optind < count)
        arguments->files[arguments->file_count++] = words[optind++];
    if (argument_given(arguments, "help"))
        return true;
    if (arguments->file_count > command->max_files)
        return FAIL(error, ERROR_INPUT, "unexpected argument '%s'; usage: pbench %s %s",
                    arguments->files[command->max_files], command->name, command->usage);
    return arguments->file_count >= command->min_files ||
           FAIL(error, ERROR_INPUT, "a result file is missing; usage: pbench %s %s", command->name,
                command->usage);
}

void arguments_free(arguments *arguments) {
    free(arguments->options);
    free(arguments->files);
}

const char *argument_next(const arguments *arguments, const char *name, size_t *place) {
    while (*place < arguments->option_count) {
        const given_option *option = &arguments->options[(*place)++];
        if (strcmp(option->name, name) == 0)
            return option->value ? option->value : "";
    }
    return NULL;
}

text_list argument_list(const arguments *arguments, const char *name) {
    text_list values = {0};
    size_t place = 0;
    for (const char *value; (value = argument_next(arguments, name, &place));)
        APPEND(values, value);
    return values;
}

const char *argument(const arguments *arguments, const char *name) {
    for (size_t i = arguments->option_count; i-- > 0;) {
        if (strcmp(arguments->options[i].name, name) == 0)
            return arguments->options[i].value;
    }
    return NULL;
}

bool argument_given(const arguments *arguments, const char *name) {
    return argument_next(arguments, name, &(size_t){0});
}

bool argument_choice(const arguments *arguments, const char *name, const char *const *names,
                     size_t *index, pb_error *error) {
    const char *text = argument(arguments, name);
    return !text || parse_name(text, names, "value", index, error) ||
           FAIL_WITHIN(error, "--%s", name);
}

bool read_result_files(result_set *set, const arguments *arguments, pb_error *error) {
    for (size_t i = 0; i < arguments->file_count; i++) {
        if (!results_read(set, arguments->files[i], error))
            return false;
    }
    families_adopt(set);
    return true;
}

/* The file among those that the command reads which is also `path`, or NULL. */
static const char *read_as_input(const arguments *arguments, const char *path) {
    for (size_t i = 0; i < arguments->file_count; i++) {
        if (same_file(path, arguments->files[i]))
            return arguments->files[i];
    }
    static const char *const readers[] = {"input", "map", "plugin", "evaluate", "base", "new"};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        size_t place = 0;
        for (const char *read; (read = argument_next(arguments, readers[i], &place));) {
            if (same_file(path, read))
                return read;
        }
    }
    return NULL;
}

bool open_output(output *output, const arguments *arguments, pb_error *error) {
    return open_output_named(output, arguments, "output", NULL, error);
}

bool open_output_named(output *output, const arguments *arguments, const char *option,
                       const char *fallback, pb_error *error) {
    const char *path = argument(arguments, option);
    const char *victim = path ? read_as_input(arguments, path) : NULL;
    if (victim)
        return FAIL(error, ERROR_INPUT, "the output would replace the input file %s", victim);
    path = path ? path : fallback;
    return !path || output_open(output, path, error);
}

void print_json(cJSON *document) {
    char *text = json_print(document);
    fputs(text, stdout);
    free(text);
    cJSON_Delete(document);
}
