#include "cli/commands/command.h"

#include "cli/commands/help.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long() returns this plus an option's index, which no letter can equal. */
enum { FIRST_CODE = 256, MAX_OPTIONS = 96, PLAIN_WORD = 1 };

typedef struct {
    struct option rows[MAX_OPTIONS];
    const char *names[MAX_OPTIONS];
    const command_option *own[MAX_OPTIONS]; /* NULL for the families' */
    char letters[2 * MAX_OPTIONS];
    size_t count;
} option_table;

static void add_option(option_table *table, const char *name, bool takes_value,
                       const command_option *own) {
    const int letter = own ? own->letter : 0;
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->names[i], name) == 0)
            return;
    }
    table->rows[table->count] =
        (struct option){name, takes_value ? required_argument : no_argument, NULL,
                        letter ? letter : FIRST_CODE + (int)table->count};
    table->own[table->count] = own;
    table->names[table->count++] = name;
    if (letter)
        sprintf(strchr(table->letters, 0), "%c%s", letter, takes_value ? ":" : "");
}

static void fill_table(option_table *table, const command *command) {
    *table = (option_table){.letters = "-:"};
    static const command_option help = {"help", .letter = 'h'};
    const command_option *lists[] = {command->options,
                                     command->borrows ? command->borrows->options : NULL};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const command_option *option = lists[i]; option && option->name; option++)
            add_option(table, option->name, option->value_name, option);
    }
    add_option(table, help.name, false, &help);
    for (const family *const *family = families; command->takes_axes && *family; family++) {
        for (size_t a = 0; a < (*family)->axis_count; a++)
            add_option(table, (*family)->axes[a].option, (*family)->axes[a].kind != AXIS_SWITCH,
                       NULL);
    }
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

static void store(arguments *arguments, const option_table *table, size_t row) {
    const char *name = table->names[row];
    cJSON *value = optarg ? cJSON_CreateString(optarg) : cJSON_CreateTrue();
    if (table->own[row] && table->own[row]->repeatable) {
        cJSON *list = json_get(arguments->options, name);
        cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(arguments->options, name), value);
    } else {
        json_set(table->own[row] ? arguments->options : arguments->axes, name, value);
    }
}

static bool parse(const command *command, char *const *words, int count, arguments *arguments,
                  pb_error *error) {
    option_table table;
    fill_table(&table, command);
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

bool command_parse(const command *command, char *const *words, arguments *arguments,
                   pb_error *error) {
    size_t count = 0;
    while (words[count])
        count++;
    *arguments = (struct arguments){cJSON_CreateObject(), cJSON_CreateObject(),
                                    array_new(count, sizeof *words), .typed = words};
    return parse(command, words, (int)count, arguments, error);
}

void arguments_free(arguments *arguments) {
    cJSON_Delete(arguments->options);
    cJSON_Delete(arguments->axes);
    free(arguments->files);
}

bool command_execute(const command *command, char *const *words, pb_error *error) {
    arguments arguments;
    bool ok = command_parse(command, words, &arguments, error);
    if (ok && argument_given(&arguments, "help"))
        print_command_help(command);
    else
        ok = ok && command->run(&arguments, error);
    arguments_free(&arguments);
    return ok;
}

const char *argument(const arguments *arguments, const char *name) {
    return cJSON_GetStringValue(json_get(arguments->options, name));
}

bool argument_given(const arguments *arguments, const char *name) {
    return json_get(arguments->options, name) != NULL;
}

bool argument_choice(const arguments *arguments, const char *name, const char *const *names,
                     size_t *index, pb_error *error) {
    const char *text = argument(arguments, name);
    return !text || parse_name(text, names, "value", index, error) ||
           FAIL_WITHIN(error, "--%s", name);
}

bool load_plugins(registry *registry, const arguments *arguments, pb_error *error) {
    const cJSON *path = NULL;
    cJSON_ArrayForEach (path, json_get(arguments->options, "plugin")) {
        if (!registry_load(registry, path->valuestring, error))
            return false;
    }
    return true;
}

bool read_result_files(result_set *set, const arguments *arguments, pb_error *error) {
    for (size_t i = 0; i < arguments->file_count; i++) {
        if (!results_read(set, arguments->files[i], error))
            return false;
    }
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
        const cJSON *value = json_get(arguments->options, readers[i]);
        value = value ? value : json_get(arguments->axes, readers[i]);
        const bool several = cJSON_IsArray(value);
        for (value = several ? value->child : value; value; value = several ? value->next : NULL) {
            if (cJSON_IsString(value) && same_file(path, value->valuestring))
                return value->valuestring;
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
