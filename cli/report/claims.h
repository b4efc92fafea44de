/* The studies' claims, tested on each parallel back end and device that the results have. */
#ifndef CLI_REPORT_CLAIMS_H
#define CLI_REPORT_CLAIMS_H

#include "cli/report/results.h"

/* One family's timed results on one machine, back end, device and thread count. */
typedef struct {
    const result_set *all;
    const result **results;
    size_t count;
    bool is_gpu;
} venue;

typedef enum { CLAIM_UNTESTED, CLAIM_HOLDS, CLAIM_FAILS } claim_verdict;
extern const char *const claim_verdict_names[];

typedef struct {
    claim_verdict verdict;
    char evidence[512]; /* the figures, or what is missing */
} finding;

finding finding_of(claim_verdict verdict, const char *format, ...) PRINTF_LIKE(2, 3);

static inline claim_verdict holds_if(bool condition) {
    return condition ? CLAIM_HOLDS : CLAIM_FAILS;
}

typedef struct claim {
    const char *study, *text;
    const char *figure; /* how the names of its figures start */
    enum { ON_ANY, ON_CPUS, ON_GPUS } where;
    finding (*test)(const venue *venue);
} claim;

/* An array with "study", "claim", "figure", "device", "verdict" and "evidence" for each test. */
cJSON *claims_judge(const result_set *set, const family *const *families);

#endif
