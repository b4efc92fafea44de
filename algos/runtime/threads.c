#include "algos/runtime/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/stat.h>

static atomic_bool forks_among_threads;
/* These are written only while a new child has one thread. */
static bool has_survivor;
static pthread_t survivor;

/* OpenMP cannot be asked whether it has threads, and the program's own regions start them too. So
 * any other thread counts. This folder has a link for each, besides its own two. */
static void before_fork(void) {
    const int cause = errno;
    struct stat tasks;
    forks_among_threads = stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink != 3;
    errno = cause;
}

static void in_child(void) {
    if (forks_among_threads) {
        has_survivor = true;
        survivor = pthread_self();
    }
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(before_fork, NULL, in_child);
}

/* Threads that the child starts get teams of their own. */
bool team_is_lost(void) {
    return has_survivor && pthread_equal(survivor, pthread_self());
}
