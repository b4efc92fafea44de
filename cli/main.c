#include "cli/commands/help.h"
#include "cli/machine/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const command *const commands[] = {
    &run_command,  &list_command,   &devices_command,   &selftest_command, &table_command,
    &plot_command, &report_command, &recommend_command, &tune_command,     &compare_command,
    &gate_command, &trend_command,  &export_command,    &merge_command};

static const int exit_statuses[] = {
    [ERROR_MACHINE] = 1, [ERROR_CAPACITY] = 1,   [ERROR_INPUT] = 2,
    [ERROR_WRONG] = 3,   [ERROR_REGRESSION] = 4, [ERROR_INCONCLUSIVE] = 5};

static void print_help(FILE *stream) {
    fputs("pbench measures parallel algorithms on sequential, OpenMP and OpenCL back ends.\n\n"
          "Usage: pbench COMMAND [OPTION]…\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-10s %s\n", commands[i]->name, commands[i]->summary);
    fputs(
        "\n`pbench COMMAND --help` lists a command's options, and `pbench --version` the build.\n\n"
        "Examples:\n"
        "  pbench run --algo crs --sizes 32K..256M -o crs.json\n"
        "  pbench plot crs.json -o figures\n",
        stream);
}

static bool execute(const command *command, const char *const *words, error_info *error) {
    arguments arguments;
    bool ok = command_parse(command, words, &arguments, error);
    if (ok && argument_given(&arguments, "help"))
        print_command_help(command);
    else
        ok = ok && command->run(&arguments, error);
    return ok;
}

static bool dispatch(const char *const *words, error_info *error) {
    if (IS_ONE_OF(words[0], "help") && words[1])
        return dispatch((const char *const[]){words[1], "--help", NULL}, error);
    if (!words[0] || IS_ONE_OF(words[0], "help", "--help", "-h")) {
        print_help(words[0] ? stdout : stderr);
        return words[0] || FAIL(error, ERROR_INPUT, "a command is missing");
    }
    if (IS_ONE_OF(words[0], "--version")) {
        printf("pbench %s (commit %s, plug-in interface %d)\n", PBENCH_VERSION, build_commit,
               PBENCH_ABI_VERSION);
        return true;
    }
    const char *names[COUNT_OF(commands) + 1] = {NULL};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        names[i] = commands[i]->name;
    size_t index = 0;
    return parse_name(words[0], names, "command", &index, error) &&
           execute(commands[index], words, error);
}

int main(int argc, char **argv) {
    /* A closed standard stream's number would otherwise go to a result file or a worker's socket.
     */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    json_init();
    registry_init();
    error_info error;
    bool ok = dispatch((const char *const *)argv + (argc > 0), &error);
    if (fflush(stdout) != 0 && ok && errno != EPIPE)
        ok = FAIL(&error, ERROR_MACHINE, "cannot write to standard output: %s", strerror(errno));
    if (ok)
        return 0;
    fprintf(stderr, "pbench: %s\n", error.message);
    return exit_statuses[error.kind];
}
