#include "cli/report/gnuplot.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool gnuplot_run(const char *directory, const char *script, pb_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, directory);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    char *const arguments[] = {"gnuplot", "--default-settings", (char *)script, NULL};
    pid_t child = 0;
    const int code = posix_spawnp(&child, "gnuplot", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code != 0)
        return FAIL(error, ERROR_MACHINE, "cannot run gnuplot: %s (on Debian, install gnuplot-nox)",
                    strerror(code));
    int status = 0;
    return (waitpid(child, &status, 0) == child && status == 0) ||
           FAIL(error, ERROR_MACHINE, "gnuplot failed on %s/%s", directory, script);
}
