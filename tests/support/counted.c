/* A copy whose threads each touch fresh pages, so that its page faults are known. Preloaded, this
 * library also turns each request for a hardware counter into one for page faults, or with
 * COUNTED_DENY set, refuses every request. */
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

enum { PAGES_PER_THREAD = 10, SYSCALL_ARGUMENTS = 6 };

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

static const pbench_impl impls[] = {
    {"touches", "copy", .backend = PBENCH_SEQ, .reset = reset, .run = run},
    {"touches", "copy", .backend = PBENCH_OMP, .reset = reset, .run = run},
};
PBENCH_PLUGIN(impls, NULL);
