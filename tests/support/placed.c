/* Copies that write to `seen` where they run: the size of an OpenMP team, whether theirs is the
 * thread that forked, the CPUs of every thread, and the memory policy of the input. With BYSTANDER
 * set, it starts a thread as it is loaded, as a profiler would. */
#include "pbench.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { POLICY_OF_ADDRESS = 2 };

static void *stand_by(void *unused) {
    pause();
    return unused;
}

__attribute__((constructor)) static void start_bystander(void) {
    if (getenv("BYSTANDER"))
        pthread_create(&(pthread_t){0}, NULL, stand_by, NULL);
}

static pbench_status copy(pbench_job *job) {
    memcpy(job->copy->to, job->copy->from, job->copy->size);
    return PBENCH_OK;
}

static pbench_status note(pbench_job *job, const void *input) {
    int team = 0;
#pragma omp parallel num_threads(job->threads)
#pragma omp master
    team = omp_get_num_threads();
    int policy = -1;
    syscall(SYS_get_mempolicy, &policy, NULL, 0, input, POLICY_OF_ADDRESS);
    FILE *file = fopen("seen", "a");
    if (!file)
        return pbench_fail(job, "cannot write");
    fprintf(file, "{\"team\": %d, \"forked_here\": %d, \"policy\": %d, \"cpus\": [", team,
            gettid() == getpid(), policy);
    /* Threads are numbered from their process's own number on. */
    const char *separator = "";
    for (pid_t thread = getpid(); thread < getpid() + 4096; thread++) {
        cpu_set_t cpus;
        if (syscall(SYS_tgkill, getpid(), thread, 0) != 0 ||
            sched_getaffinity(thread, sizeof cpus, &cpus) != 0)
            continue;
        fprintf(file, "%s%lu", separator, *(const unsigned long *)&cpus);
        separator = ", ";
    }
    fputs("]}\n", file);
    fclose(file);
    return PBENCH_OK;
}

static pbench_status note_copy(pbench_job *job) {
    return note(job, job->copy->from);
}

static pbench_status note_graph(pbench_job *job) {
    note(job, job->bfs->targets + job->bfs->arcs / 2);
    return pbench_skip(job, "it only looks");
}

#define COPY .name = "placed", .family = "copy", .prepare = note_copy, .run = copy
#define SEARCH .name = "placed-bfs", .family = "bfs", .prepare = note_graph, .run = note_graph

static const pbench_impl impls[] = {{COPY, .backend = PBENCH_SEQ},
                                    {COPY, .backend = PBENCH_OMP},
                                    {COPY, .backend = PBENCH_OCL},
                                    {SEARCH, .backend = PBENCH_SEQ},
                                    {SEARCH, .backend = PBENCH_OMP}};
PBENCH_PLUGIN(impls, NULL);
