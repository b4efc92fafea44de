/* Copies that end or stall their process in one way each, or disturb it. With FATAL_ON_LOAD set,
 * loading the plug-in crashes, or hangs if the value is "hang". */
#include "pbench.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCRATCH_BYTES ((size_t)48 << 20)

static sem_t asked, answered;
static volatile int zero;

static void *serve(void *unused) {
    while (sem_wait(&asked) == 0)
        sem_post(&answered);
    return unused;
}

__attribute__((constructor)) static void start(void) {
    puts("loading");
    const char *fault = getenv("FATAL_ON_LOAD");
    while (fault && strcmp(fault, "hang") == 0)
        pause();
    if (fault)
        abort();
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    pthread_create(&(pthread_t){0}, NULL, serve, NULL);
}

static pbench_status right(pbench_job *job) {
    memcpy(job->copy->to, job->copy->from, job->copy->size);
    return PBENCH_OK;
}

static pbench_status use_pool(pbench_job *job) {
    sem_post(&asked);
    sem_wait(&answered);
    return right(job);
}

static pbench_status chat(pbench_job *job) {
    puts("chatter");
    return write(STDOUT_FILENO, "chatter\n", 8) < 0 ? PBENCH_FAIL : right(job);
}

static pbench_status leave(pbench_job *job) {
    (void)job;
    exit(0);
}

static pbench_status divide(pbench_job *job) {
    job->copy->to[0] = (uint8_t)((int)job->threads / zero);
#ifndef __x86_64__
    raise(SIGFPE); /* other CPUs let the division give zero */
#endif
    return right(job);
}

static pbench_status divide_when_large(pbench_job *job) {
    return job->copy->size > 2048 ? divide(job) : right(job);
}

static pbench_status recurse(pbench_job *job) {
    volatile char frame[1024] = {0};
    return (zero ? PBENCH_OK : recurse(job)) || frame[0] ? PBENCH_FAIL : PBENCH_OK;
}

static pbench_status stray(pbench_job *job) {
    job->copy->to[-(ptrdiff_t)(1 << 20)] = 0;
    return right(job);
}

static pbench_status be_killed(pbench_job *job) {
    raise(SIGKILL);
    return right(job);
}

static pbench_status hang(pbench_job *job) {
    fprintf(stderr, "hanging in %d\n", getpid());
    while (!zero)
        pause();
    return right(job);
}

static pbench_status fail_when_large(pbench_job *job) {
    if (job->copy->size > 2048)
        abort();
    return right(job);
}

static pbench_status fail_when_small(pbench_job *job) {
    if (job->copy->size < 1 << 20)
        abort();
    return right(job);
}

static void bad_release(pbench_job *job) {
    (void)job;
    abort();
}

/* Stands for damage that only shows later, in another case's code. */
static void crash(int number) {
    (void)number;
    abort();
}

static void plant_crash(pbench_job *job) {
    (void)job;
    signal(SIGALRM, crash);
    ualarm(100000, 0);
}

static pbench_status use_scratch(pbench_job *job) {
    volatile uint8_t *scratch = malloc(SCRATCH_BYTES);
    for (size_t i = 0; i < SCRATCH_BYTES; i += 1024)
        scratch[i] = 1;
    free((void *)scratch);
    return right(job);
}

static size_t declare_scratch(const pbench_job *job) {
    return 3 * job->copy->size;
}

static const pbench_impl impls[] = {
    {"pool", "copy", .run = use_pool},
    {"chats", "copy", .run = chat},
    {"exits", "copy", .run = leave},
    {"divides", "copy", .run = divide},
    {"divides-when-large", "copy", .run = divide_when_large},
    {"recurses", "copy", .run = recurse},
    {"strays", "copy", .run = stray},
    {"is-killed", "copy", .run = be_killed},
    {"hangs", "copy", .run = hang},
    {"hangs-later", "copy", .backend = PBENCH_OMP, .run = hang},
    {"exits-in-accepts", "copy", .accepts = leave, .run = right},
    {"hangs-in-prepare", "copy", .prepare = hang, .run = right},
    {"aborts-in-release", "copy", .run = right, .release = bad_release},
    {"fails-when-large", "copy", .run = fail_when_large},
    {"fails-when-small", "copy", .run = fail_when_small},
    {"plants-crash", "copy", .run = right, .release = plant_crash},
    {"uses-scratch", "copy", .run = use_scratch},
    {"declares-scratch", "copy", .memory = declare_scratch, .run = right},
};
PBENCH_PLUGIN(impls, NULL);
