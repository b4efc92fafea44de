/* A subcommand, and the one option parser that serves them all. */
#ifndef CLI_COMMANDS_COMMAND_H
#define CLI_COMMANDS_COMMAND_H

#include "cli/families/registry.h"
#include "cli/measure/json.h"
#include "cli/report/output.h"
#include "cli/report/result_set.h"

#define DEFAULT_TIMEOUT 600 /* seconds */

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    char letter;
    bool repeatable;  /* otherwise the last one counts */
    bool takes_files; /* the words that follow it are further values */
} command_option;

typedef struct {
    const char *name, *value; /* a switch's value is NULL */
    bool is_axis;             /* it is one of the families' */
} given_option;

typedef struct arguments {
    given_option *options; /* in their order, repeats and all */
    size_t option_count;
    char **files;
    size_t file_count;
    char *const *typed; /* everything after the program's name, in its order */
} arguments;

typedef struct command {
    const char *name, *summary, *usage, *examples;
    const command_option *options; /* ends with a row of zeros */
    const struct command *borrows; /* a command whose options it takes too, or NULL */
    bool takes_axes;
    size_t min_files, max_files;
    bool (*run)(const arguments *arguments, pb_error *error);
} command;

extern const command run_command, list_command, devices_command, plot_command, recommend_command,
    selftest_command, report_command, compare_command, gate_command, export_command, merge_command,
    table_command, trend_command;

/* `words` start with the command's name. It loads each --plugin, since a plug-in's family brings
 * options. Free the arguments either way. */
bool command_parse(const command *command, char *const *words, arguments *arguments,
                   pb_error *error);
void arguments_free(arguments *arguments);

void arguments_add(arguments *arguments, given_option option);

/* The next value of a repeatable option, or NULL. `*place` starts at 0. */
const char *argument_next(const arguments *arguments, const char *name, size_t *place);

/* All of its values. */
text_list argument_list(const arguments *arguments, const char *name);

/* An option's last value, or NULL. */
const char *argument(const arguments *arguments, const char *name);
bool argument_given(const arguments *arguments, const char *name);

/* Looks an option's text up among `names`, and leaves `index` if the option is absent. */
bool argument_choice(const arguments *arguments, const char *name, const char *const *names,
                     size_t *index, pb_error *error);

/* Reads each file that was named. Free the set either way. */
bool read_result_files(result_set *set, const arguments *arguments, pb_error *error);

/* Opens -o if it was given, unless that would replace a file which the command reads. Close it
 * either way. */
bool open_output(output *output, const arguments *arguments, pb_error *error);

/* The same for any option. Without it, `fallback` is opened unless that is NULL. */
bool open_output_named(output *output, const arguments *arguments, const char *option,
                       const char *fallback, pb_error *error);

/* Prints a document to standard output, and deletes it. */
void print_json(cJSON *document);

#endif
