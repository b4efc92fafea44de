/* A subcommand, and the one option parser that serves them all. */
#ifndef CLI_COMMANDS_COMMAND_H
#define CLI_COMMANDS_COMMAND_H

#include "cli/base/json.h"
#include "cli/families/registry.h"
#include "cli/model/result_set.h"
#include "cli/model/safekeeping.h"

#define DEFAULT_TIMEOUT "600" /* seconds */

typedef struct {
    const char *name;
    const char *value_name; /* NULL for a switch */
    const char *help;
    const char *fallback; /* the default, as it would be typed; NULL for none */
    char letter;
    bool repeatable;  /* otherwise the last one counts */
    bool takes_files; /* the words that follow it are further values */
} command_option;

typedef struct {
    const char *name, *value; /* a switch's value is NULL */
    bool is_axis;             /* it is one of the families' */
} given_option;

typedef struct arguments {
    const struct command *command;
    LIST_OF(given_option) options; /* in their order, repeats and all */
    text_list files;
    const char *const *typed; /* everything after the program's name, in its order */
} arguments;

typedef struct command {
    const char *name, *summary, *usage, *examples;
    const command_option *options; /* ends with a row of zeros */
    const struct command *borrows; /* a command whose options it takes too, or NULL */
    bool takes_axes;
    bounds files; /* how many it takes */
    bool (*run)(const arguments *arguments, error_info *error);
} command;

#define ANY_FILES                                                                                  \
    { 1, UINT64_MAX }

extern const command run_command, list_command, devices_command, plot_command, recommend_command,
    selftest_command, report_command, compare_command, gate_command, export_command, merge_command,
    table_command, trend_command, tune_command;

/* `words` start with the command's name, and end with NULL. It loads each --plugin, since a
 * plug-in's family brings options. */
bool command_parse(const command *command, const char *const *words, arguments *arguments,
                   error_info *error);

/* All of an option's values. */
text_list argument_list(const arguments *arguments, const char *name);

/* An option's last value, or else its default, or NULL. */
const char *argument(const arguments *arguments, const char *name);
bool argument_given(const arguments *arguments, const char *name);

/* The command's own row for an option, or NULL. */
const command_option *command_option_named(const command *command, const char *name);

/* These read an option's text, and leave the value if there is none. */
bool argument_choice(const arguments *arguments, const char *name, const char *const *names,
                     size_t *index, error_info *error);
bool argument_integer(const arguments *arguments, const char *name, bounds allowed, uint64_t *value,
                      error_info *error);
bool argument_seconds(const arguments *arguments, const char *name, double *seconds,
                      error_info *error);

/* Reads each file with results_read() or the like, warns of unfinished ones, and adopts their
 * families. */
typedef bool result_reader(result_set *set, const char *path, error_info *error);
bool read_result_files(result_set *set, text_list paths, result_reader *read, error_info *error);

/* Opens the file that an option names, if any, unless that would replace one which the command
 * reads. `format` is that of the results that it will hold, or NULL for anything else. */
bool open_output(output *output, const arguments *arguments, const char *option, const char *format,
                 error_info *error);

#endif
