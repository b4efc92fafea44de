#include "cli/report/journal.h"

#include "cli/report/record.h"
#include "datasets/support/clock.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Saves happen between turns. Only during a long turn does the watcher step in. */
#define IDLE_SAVE_NS 1e9
#define FORCED_SAVE_NS 3e9
/* A large file is saved less often, so that saving takes about this share of the run at most. */
#define SAVING_SHARE 0.1

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static journal *current;
static sigset_t watched;

static void save(journal *journal) {
    const uint64_t start = clock_ns();
    journal->failed = !record_write(journal->output, journal->document, &journal->failure);
    journal->saved |= !journal->failed;
    journal->changed = false;
    journal->saved_at = clock_ns();
    journal->save_ns = clock_ns_since(start);
}

static void save_if_older(journal *journal, double age_ns) {
    if (journal->changed && !journal->failed && !journal->output->stream &&
        clock_ns_since(journal->saved_at) > fmax(age_ns, journal->save_ns / SAVING_SHARE))
        save(journal);
}

static void save_at_signal(journal *journal) {
    /* An earlier run's file is worth more than an empty one. */
    if (json_get(journal->document, "cases")->child || journal->output->stream ||
        access(journal->output->path, F_OK) != 0)
        save(journal);
    journal->interrupted(journal);
}

static void *watch(void *unused) {
    for (int signal = -1; signal < 0;) {
        signal = sigtimedwait(&watched, NULL, &(struct timespec){.tv_sec = 1});
        pthread_mutex_lock(&lock);
        if (current && signal > 0)
            save_at_signal(current);
        if (signal > 0)
            _exit(128 + signal);
        if (current)
            save_if_older(current, FORCED_SAVE_NS);
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

bool journal_watch_signals(pb_error *error) {
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &watched, NULL);
    signal(SIGPIPE, SIG_IGN); /* a closed pipe or a size limit must not cost the results */
    signal(SIGXFSZ, SIG_IGN);
    pthread_t watcher;
    const int code = pthread_create(&watcher, NULL, watch, NULL);
    return (code == 0 && pthread_detach(watcher) == 0) ||
           FAIL(error, ERROR_MACHINE, "cannot start a thread: %s", strerror(code));
}

void journal_start(journal *journal) {
    pthread_mutex_lock(&lock);
    journal->saved_at = clock_ns();
    current = journal;
    pthread_mutex_unlock(&lock);
}

bool journal_add(journal *journal, cJSON *record) {
    pthread_mutex_lock(&lock);
    cJSON_AddItemToArray(json_get(journal->document, "cases"), record);
    journal->changed = true;
    const bool ok = !journal->failed;
    pthread_mutex_unlock(&lock);
    return ok;
}

void journal_idle(journal *journal) {
    pthread_mutex_lock(&lock);
    save_if_older(journal, IDLE_SAVE_NS);
    pthread_mutex_unlock(&lock);
}

bool journal_finish(journal *journal, pb_error *error) {
    pthread_mutex_lock(&lock);
    if (!journal->failed) {
        json_set(journal->document, "complete", cJSON_CreateTrue());
        save(journal);
    }
    current = NULL;
    pthread_mutex_unlock(&lock);
    if (journal->failed)
        *error = journal->failure;
    return !journal->failed;
}
