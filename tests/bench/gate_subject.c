/* A plug-in for measuring and testing the gate: ten copies, each doing PASSES rounds of the same
 * work. With -DSLOWER=N, the fourth does N% more. -DFAULT=N makes it go wrong, and 4 leaves it out.
 */
#include "pbench.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef SLOWER
#define SLOWER 0
#endif
#ifndef FAULT
#define FAULT 0
#endif

enum { PASSES = 10, SUBJECT = 3 };
enum { FAULT_WRONG = 1, FAULT_CRASH, FAULT_SKIP, FAULT_ERROR = 5, FAULT_HANG, FAULT_SLOW_PREPARE };
enum { SLOW_PREPARE_US = 20000 };

/* Data and not code, so that every build's loops lie at the same addresses and run alike. */
static const volatile uint32_t planted_percent = SLOWER, planted_fault = FAULT;

static pbench_status prepare(pbench_job *job) {
    if (job->variant == SUBJECT && planted_fault == FAULT_SLOW_PREPARE)
        usleep(SLOW_PREPARE_US);
    return PBENCH_OK;
}

static pbench_status run(pbench_job *job) {
    const pbench_copy *copy = job->copy;
    const uint32_t fault = job->variant == SUBJECT ? planted_fault : 0;
    if (fault == FAULT_CRASH)
        abort();
    if (fault == FAULT_SKIP)
        return pbench_skip(job, "planted skip");
    if (fault == FAULT_ERROR)
        return pbench_fail(job, "planted error");
    if (fault == FAULT_HANG)
        pause();
    const uint32_t passes = PASSES + (job->variant == SUBJECT ? PASSES * planted_percent / 100 : 0);
    for (uint32_t pass = 0; pass < passes; pass++) {
        for (size_t i = 0; i < copy->size; i++)
            ((volatile uint8_t *)copy->to)[i] = copy->from[i];
    }
    copy->to[0] ^= fault == FAULT_WRONG;
    return PBENCH_OK;
}

#define CASE(number)                                                                               \
    {                                                                                              \
        .name = "case" #number, .family = "copy", .prepare = prepare, .run = run,                  \
        .variant = (number)                                                                        \
    }

static const pbench_impl impls[] = {
    CASE(0), CASE(1), CASE(2), CASE(4), CASE(5), CASE(6), CASE(7), CASE(8), CASE(9),
#if FAULT != 4
    CASE(3),
#endif
};
PBENCH_PLUGIN(impls, NULL);
