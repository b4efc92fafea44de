/* A supervisor process stands between the gate and the side. It adopts whatever the side leaves
 * behind, and outlives the gate long enough to end it, even if the gate is killed. */
#include "cli/commands/gate/process.h"

#include "cli/base/lookup.h"
#include "cli/base/proc.h"
#include "cli/machine/affinity.h"
#include "cli/report/progress.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each look at the progress takes a core from the side for a moment. */
enum { LOOKS_PER_TIMEOUT = 8 };

typedef struct {
    char *const *words;
    double timeout_ns;
    int output, messages; /* files in memory */
} launch;

static char *file_text(int descriptor) {
    const size_t bytes = (size_t)fmax((double)lseek(descriptor, 0, SEEK_END), 0);
    char *text = array_new(bytes + 1, 1);
    if (pread(descriptor, text, bytes, 0) < 0)
        *text = '\0';
    return text;
}

static size_t finished_cases(int messages) {
    char *text = file_text(messages);
    const size_t count = progress_count_finished(text);
    free(text);
    return count;
}

static void kill_children(void) {
    glob_t found = {0};
    glob("/proc/[0-9]*/status", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (system_value(found.gl_pathv[i], "PPid") == interned("%d", getpid()))
            kill((pid_t)strtol(found.gl_pathv[i] + strlen("/proc/"), NULL, 10), SIGKILL);
    }
    globfree(&found);
}

/* The children of a killed child are adopted, and die in the next round. */
static void end_descendants(void) {
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (ended == 0) {
            kill_children();
            wait(NULL);
        }
    }
}

static int spawn(const launch *launch, const sigset_t *mask, pid_t *child) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, launch->output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, launch->messages, STDERR_FILENO);
    return posix_spawn(child, launch->words[0], &actions, &attributes, launch->words, environ);
}

/* Returns when the child has ended or timed out, or the gate has died. */
static void await(const launch *launch, pid_t child, pid_t gate, const sigset_t *signals,
                  process_outcome *outcome) {
    const double look_ns = launch->timeout_ns / LOOKS_PER_TIMEOUT;
    const struct timespec look = {(time_t)(look_ns / 1e9), (long)fmod(look_ns, 1e9)};
    uint64_t last_progress = clock_ns();
    for (size_t finished = 0; !outcome->timed_out && getppid() == gate;) {
        sigtimedwait(signals, NULL, &look);
        if (waitpid(child, &outcome->status, WNOHANG) == child)
            return;
        const size_t now_finished = finished_cases(launch->messages);
        last_progress = now_finished > finished ? clock_ns() : last_progress;
        finished = now_finished;
        outcome->timed_out = clock_ns_since(last_progress) > launch->timeout_ns;
    }
}

static void supervise(const launch *launch, pid_t gate, process_outcome *outcome) {
    sigset_t signals;
    sigset_t usual;
    sigfillset(&signals);
    sigprocmask(SIG_BLOCK, &signals, &usual);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    pid_t child = 0;
    outcome->start_error = spawn(launch, &usual, &child);
    if (!outcome->start_error)
        await(launch, child, gate, &signals, outcome);
    end_descendants();
}

static int memory_file(void) {
    const int descriptor = memfd_create("side", MFD_CLOEXEC);
    fcntl(descriptor, F_SETFL, O_APPEND);
    return descriptor;
}

process_outcome process_run(char *const *words, const char *variable, double timeout_ns) {
    process_outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    shared = must(shared == MAP_FAILED ? NULL : shared);
    const launch launch = {words, timeout_ns, memory_file(), memory_file()};
    const pid_t gate = getpid();
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, exit statuses are lost */
    const pid_t supervisor = fork();
    if (supervisor == 0) {
        if (variable)
            putenv((char *)variable);
        affinity_widen(true);
        supervise(&launch, gate, shared);
        _exit(0);
    }
    if (supervisor < 0 || waitpid(supervisor, NULL, 0) < 0)
        shared->start_error = errno;
    process_outcome outcome = *shared;
    outcome.output = file_text(launch.output);
    outcome.messages = file_text(launch.messages);
    close(launch.output);
    close(launch.messages);
    munmap(shared, sizeof *shared);
    return outcome;
}
