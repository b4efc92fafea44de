#ifndef DATASETS_SUPPORT_CLOCK_H
#define DATASETS_SUPPORT_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static inline double clock_ns_since(uint64_t start) {
    return (double)(clock_ns() - start);
}

static inline void clock_sleep(double ns) {
    nanosleep(&(struct timespec){(time_t)(ns / 1e9), (long)((uint64_t)ns % 1000000000)}, NULL);
}

#endif
