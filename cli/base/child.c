#include "cli/base/child.h"

#include "cli/base/lookup.h"
#include "cli/base/proc.h"
#include "datasets/support/clock.h"
#include "datasets/support/memory.h"

#include <errno.h>
#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_LOOKS = 100 };
#define EXIT_LOOK_NS 100e3

/* Ends the threads that reading a file has started, and says whether this is now the only one. */
static bool become_sole_thread(void) {
    omp_pause_resource_all(omp_pause_soft);
    for (size_t look = 0; look < EXIT_LOOKS && process_threads() != 1; look++)
        clock_sleep(EXIT_LOOK_NS);
    return process_threads() == 1;
}

typedef struct {
    void (*work)(channel *parent, void *context);
    channel *parent;
    void *context;
} errand;

static void *run_errand(void *given) {
    const errand *own = given;
    own->work(own->parent, own->context);
    return NULL;
}

/* Where a tool has started threads of its own, libpbench gives the thread that forked no team. */
static void run_on_new_thread(errand errand) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_errand, &errand) != 0)
        _exit(1);
    pthread_join(thread, NULL);
}

static void become_child(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

bool child_start(channel *child, void (*work)(channel *parent, void *context), void *context,
                 error_info *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, ERROR_MACHINE, "cannot make a socket: %s", strerror(errno));
    const bool is_sole = become_sole_thread();
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, there would be no status to wait for */
    fflush(NULL);
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid < 0) {
        error_set(error, ERROR_MACHINE, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
        close(ends[1]);
        return false;
    }
    close(ends[pid != 0]);
    *child = (channel){pid, must(fdopen(ends[pid == 0], pid ? "r" : "w")), false};
    if (pid)
        return true;
    become_child(parent);
    if (is_sole)
        work(child, context);
    else
        run_on_new_thread((errand){work, child, context});
    fflush(NULL);
    _exit(0);
}

int child_wait(channel *child) {
    int status = 0;
    waitpid(child->child, &status, 0);
    fclose(child->stream);
    return status;
}

const char *child_fate(int status) {
    if (WIFEXITED(status))
        return interned("called exit(%d)", WEXITSTATUS(status));
    const int signal = WTERMSIG(status);
    return interned("died of signal %d (%s%s)", signal, strsignal(signal),
                    signal == SIGSEGV   ? ": a bad address, or a stack overflow"
                    : signal == SIGFPE  ? ": perhaps a division by zero"
                    : signal == SIGALRM ? ": perhaps past --timeout"
                    : signal == SIGKILL ? ": perhaps by a driver, or for lack of memory"
                                        : "");
}

typedef struct {
    bool (*work)(void *context, error_info *error);
    void (*exchange)(channel *channel, void *context);
    void *context;
    bool ok;
    error_info *error;
} question;

static void answer(channel *channel, void *context) {
    question *asked = context;
    if (!channel->child)
        asked->ok = asked->work(asked->context, asked->error);
    exchange_bytes(channel, &asked->ok, sizeof asked->ok);
    if (asked->ok)
        asked->exchange(channel, asked->context);
    else
        exchange_bytes(channel, asked->error, sizeof *asked->error);
}

bool child_ask(const char *what, bool (*work)(void *context, error_info *error),
               void (*exchange)(channel *channel, void *context), void *context,
               error_info *error) {
    question asked = {work, exchange, context, false, error};
    channel child;
    if (!child_start(&child, answer, &asked, error))
        return false;
    answer(&child, &asked);
    const int status = child_wait(&child);
    return child.broken
               ? FAIL(error, ERROR_MACHINE, "%s %s while loading", what, child_fate(status))
               : asked.ok;
}

void exchange_bytes(channel *channel, void *data, size_t bytes) {
    if (bytes && !channel->broken)
        channel->broken = !(channel->child ? fread(data, bytes, 1, channel->stream)
                                           : fwrite(data, bytes, 1, channel->stream));
    if (bytes && channel->broken && channel->child)
        memset(data, 0, bytes);
}

void *exchange_array(channel *channel, void *items, size_t count, size_t item_bytes) {
    if (channel->child)
        items = pool_new(count, item_bytes);
    exchange_bytes(channel, items, count * item_bytes);
    return items;
}

void exchange_texts(channel *channel, const char **const *texts) {
    for (const char **text; (text = *texts); texts++) {
        size_t bytes = !channel->child && *text ? strlen(*text) + 1 : 0;
        exchange_bytes(channel, &bytes, sizeof bytes);
        char *letters = exchange_array(channel, (char *)*text, bytes, 1);
        if (channel->child)
            *text = bytes ? intern(letters) : NULL;
    }
}
