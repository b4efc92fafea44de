#include "cli/commands/command.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* Families may share an option, and a command may redefine one that it borrows. */
static bool add_option(option_table *table, const command_option *own, const axis *axis) {
    const char *name = own ? own->name : axis->option;
    const bool takes_value = own ? own->value_name != NULL : axis->kind != AXIS_SWITCH;
    const int letter = own ? own->letter : 0;
    const size_t row = name_index(name, table->names);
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

static bool fill_table(option_table *table, const command *command, error_info *error) {
    *table = (option_table){.letters = "-:"};
    static const command_option help = {"help", .letter = 'h'};
    const struct command *owner = command;
    do {
        for (const command_option *option = owner->options; option->name; option++)
            add_option(table, option, NULL);
    } while ((owner = owner->borrows));
    add_option(table, &help, NULL);
    FOR_EACH (family, command->takes_axes ? families : (family_list){0}) {
        FOR_EACH_REF (axis, family->axes) {
            if (!add_option(table, NULL, axis))
                return FAIL(error, ERROR_INPUT, "%s cannot have the option --%s, which is taken",
                            family->name, axis->option);
        }
    }
    /* --count is short for --counts, though it begins --counters too. */
    table->rows[table->count] = table->rows[name_index("counts", table->names)];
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
                   error_info *error) {
    const size_t row = row_of(table, optopt);
    if (row < table->count)
        return FAIL(error, ERROR_INPUT, "--%s %s", table->names[row],
                    code == ':' ? "needs a value" : "takes no value");
    if (optopt)
        return FAIL(error, ERROR_INPUT, "unknown option '-%c'; see `pbench %s --help`", optopt,
                    command->name);
    const char *name = interned("%.*s", (int)strcspn(word + 2, "="), word + 2);
    return FAIL(error, ERROR_INPUT,
                "unknown option '--%s'; did you mean '--%s'? See `pbench %s --help`", name,
                nearest_name(name, table->names), command->name);
}

/* As in `-o $FILE --resume`, where the variable is unset. */
static bool path_is_missing(const option_table *table, size_t row, const char *word) {
    const char *kind = table->own[row]    ? table->own[row]->value_name
                       : table->axes[row] ? table->axes[row]->value_name
                                          : NULL;
    return optarg == word && IS_ONE_OF(kind, "FILE", "FILE…", "DIR", "MAP", "OLD", "NEW") &&
           word[0] == '-' && (word[1] == '-' || (word[1] && !word[2]));
}

static const given_option *last_given(const arguments *arguments, const char *name) {
    for (size_t i = arguments->options.count; i-- > 0;) {
        if (strcmp(arguments->options.items[i].name, name) == 0)
            return &arguments->options.items[i];
    }
    return NULL;
}

static void store(arguments *arguments, const option_table *table, size_t row) {
    const char *name = table->names[row];
    const char *earlier = argument_given(arguments, name) ? argument(arguments, name) : NULL;
    const char *value = optarg;
    if (earlier && table->axes[row] && table->axes[row]->repeatable)
        value = interned("%s\n%s", earlier, optarg);
    else if (earlier && !(table->own[row] && table->own[row]->repeatable))
        fprintf(stderr, "pbench: --%s was given twice; the last value, '%s', replaces '%s'\n", name,
                optarg, earlier);
    APPEND(arguments->options, (given_option){name, value, !table->own[row]});
}

/* A first pass, in which options may still be unknown. The gate's sides load their own plug-ins and
 * report any failure, so the gate only tries, and tries its new side too. */
static bool load_plugins(const command *command, int count, char *const *words, error_info *error) {
    option_table table;
    fill_table(&table, command, &(error_info){0});
    text_list paths = {0};
    double timeout = strtod(DEFAULT_TIMEOUT, NULL);
    optind = 0;
    for (int code = 0; (code = getopt_long(count, words, table.letters, table.rows, NULL)) != -1;) {
        const char *name = table.names[row_of(&table, code)];
        if (IS_ONE_OF(name, "plugin", "new") &&
            !path_is_missing(&table, row_of(&table, code), words[optind - 1]))
            APPEND(paths, optarg);
        if (IS_ONE_OF(name, "timeout") && !parse_seconds(optarg, &timeout, error))
            return FAIL_WITHIN(error, "--timeout");
    }
    FOR_EACH (path, paths) {
        if (!registry_load(path, timeout, error) && !command->borrows)
            return false;
    }
    return true;
}

bool command_parse(const command *command, const char *const *typed, arguments *arguments,
                   error_info *error) {
    char *const *words = (char *const *)typed;
    int count = 0;
    while (words[count])
        count++;
    *arguments = (struct arguments){command, .typed = typed};
    option_table table;
    if (!load_plugins(command, count, words, error) || !fill_table(&table, command, error))
        return false;
    optind = 0;
    size_t row = table.count;
    for (int code = 0; (code = getopt_long(count, words, table.letters, table.rows, NULL)) != -1;) {
        if (code == '?' || code == ':')
            return reject(&table, command, code, words[optind - 1], error);
        row = code == PLAIN_WORD ? row : row_of(&table, code);
        if (code != PLAIN_WORD && path_is_missing(&table, row, words[optind - 1]))
            return FAIL(error, ERROR_INPUT,
                        "--%s needs a path, but is followed by the option %s; for a file of that "
                        "name, write ./%s",
                        table.names[row], optarg, optarg);
        if (code != PLAIN_WORD || (table.own[row] && table.own[row]->takes_files))
            store(arguments, &table, row);
        else
            APPEND(arguments->files, optarg);
    }
    while (optind < count)
        APPEND(arguments->files, words[optind++]);
    if (argument_given(arguments, "help"))
        return true;
    if (arguments->files.count > command->files.max)
        return FAIL(error, ERROR_INPUT, "unexpected argument '%s'; usage: pbench %s %s",
                    arguments->files.items[command->files.max], command->name, command->usage);
    return arguments->files.count >= command->files.min ||
           FAIL(error, ERROR_INPUT, "a result file is missing; usage: pbench %s %s", command->name,
                command->usage);
}

text_list argument_list(const arguments *arguments, const char *name) {
    text_list values = {0};
    FOR_EACH (option, arguments->options) {
        if (strcmp(option.name, name) == 0)
            APPEND(values, option.value);
    }
    return values;
}

const command_option *command_option_named(const command *command, const char *name) {
    const command_option *option = command->options;
    while (option->name && strcmp(option->name, name) != 0)
        option++;
    return option->name ? option : NULL;
}

const char *argument(const arguments *arguments, const char *name) {
    const given_option *given = last_given(arguments, name);
    const command_option *own = command_option_named(arguments->command, name);
    return given ? given->value : own ? own->fallback : NULL;
}

bool argument_given(const arguments *arguments, const char *name) {
    return last_given(arguments, name);
}

bool argument_choice(const arguments *arguments, const char *name, const char *const *names,
                     size_t *index, error_info *error) {
    const char *text = argument(arguments, name);
    return !text || parse_name(text, names, "value", index, error) ||
           FAIL_WITHIN(error, "--%s", name);
}

bool argument_integer(const arguments *arguments, const char *name, bounds allowed, uint64_t *value,
                      error_info *error) {
    const char *text = argument(arguments, name);
    return !text || parse_integer(text, allowed, value, error) || FAIL_WITHIN(error, "--%s", name);
}

bool argument_seconds(const arguments *arguments, const char *name, double *seconds,
                      error_info *error) {
    const char *text = argument(arguments, name);
    return !text || parse_seconds(text, seconds, error) || FAIL_WITHIN(error, "--%s", name);
}

bool read_result_files(result_set *set, text_list paths, result_reader *read, error_info *error) {
    FOR_EACH (path, paths) {
        const size_t unfinished = set->unfinished_files;
        if (!read(set, path, error))
            return false;
        if (set->unfinished_files > unfinished)
            fprintf(stderr, "pbench: %s is incomplete; `run --resume` finishes it\n", path);
    }
    results_index(set);
    families_adopt(set);
    return true;
}

bool open_output(output *output, const arguments *arguments, const char *option, const char *format,
                 error_info *error) {
    const char *path = argument(arguments, option);
    text_list read = COPY_OF(arguments->files);
    FOR_EACH (given, arguments->options) {
        if (IS_ONE_OF(given.name, "input", "map", "profile", "plugin", "evaluate", "base", "new"))
            APPEND(read, IS_ONE_OF(given.value, "-") && !isatty(STDIN_FILENO) ? "/dev/stdin"
                                                                              : given.value);
    }
    FOR_EACH (input, read) {
        if (argument_given(arguments, option) && same_file(path, input))
            return FAIL(error, ERROR_INPUT, "the output would replace the input file %s", input);
    }
    return !path ||
           (output_open(output, path, error) &&
            (format ? output_claim(output, format, error) : output_spares_results(output, error)));
}
