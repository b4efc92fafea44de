/* A copy and a search whose threads each touch fresh pages, so that their page faults are known.
 * Preloaded, this library also turns each request for a hardware counter into one for page faults,
 * or with COUNTED_DENY set, refuses every request. */
#include "pbench.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGES_PER_THREAD = 10, SYSCALL_ARGUMENTS = 6, MAX_VERTICES = 256 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's name is reserved */
long syscall(long number, ...) {
    void *words[SYSCALL_ARGUMENTS];
    va_list arguments;
    va_start(arguments, number);
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        words[i] = va_arg(arguments, void *);
    va_end(arguments);
    if (number == SYS_perf_event_open && getenv("COUNTED_DENY")) {
        errno = EACCES;
        return -1;
    }
    if (number == SYS_perf_event_open) {
        struct perf_event_attr *wanted = words[0];
        wanted->type = PERF_TYPE_SOFTWARE;
        wanted->config = PERF_COUNT_SW_PAGE_FAULTS;
    }
    long (*real)(long, ...) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "syscall");
    return real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}

static void touch_pages(void) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t bytes = PAGES_PER_THREAD * page;
    volatile char *fresh = mmap(NULL, bytes, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (size_t at = 0; at < bytes; at += page)
        fresh[at] = 1;
    munmap((void *)fresh, bytes);
}

static pbench_status reset(pbench_job *job) {
    (void)job;
    touch_pages();
    return PBENCH_OK;
}

static pbench_status run(pbench_job *job) {
#pragma omp parallel num_threads(job->threads)
    touch_pages();
    memcpy(job->copy->to, job->copy->from, job->copy->size);
    return PBENCH_OK;
}

static pbench_status search(pbench_job *job) {
    static uint32_t queue[MAX_VERTICES];
    const pbench_bfs *bfs = job->bfs;
    if (bfs->vertices > MAX_VERTICES)
        return pbench_skip(job, "too many vertices");
    touch_pages();
    memset(bfs->parents, 0xFF, bfs->vertices * sizeof *bfs->parents);
    queue[0] = bfs->parents[bfs->root] = bfs->root;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (size_t arc = bfs->offsets[queue[head]]; arc < bfs->offsets[queue[head] + 1]; arc++) {
            if (bfs->parents[bfs->targets[arc]] == PBENCH_NO_PARENT)
                bfs->parents[queue[tail++] = bfs->targets[arc]] = queue[head];
        }
    }
    return PBENCH_OK;
}

static const pbench_impl impls[] = {
    {"touches-graph", "bfs", .backend = PBENCH_SEQ, .run = search},
    {"touches", "copy", .backend = PBENCH_SEQ, .reset = reset, .run = run},
    {"touches", "copy", .backend = PBENCH_OMP, .reset = reset, .run = run},
};
PBENCH_PLUGIN(impls, NULL);
