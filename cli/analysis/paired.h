/* Paired timings of two programs, judged without assuming how their noise is distributed. Each
 * value is the logarithm of new time over base time, for one pair of fresh processes. */
#ifndef CLI_ANALYSIS_PAIRED_H
#define CLI_ANALYSIS_PAIRED_H

#include "cli/base/samples.h"

enum { PAIRED_FIRST_LOOK = 10, PAIRED_LAST_LOOK = 40 };

/* The Hodges-Lehmann estimate, between the one-sided 99% bounds of Wilcoxon's exact signed-rank
 * test. The bounds are infinite below seven values. It takes 1 to PAIRED_LAST_LOOK values. */
summary paired_estimate(const sample_list *log_ratios);

typedef enum {
    PAIRED_UNDECIDED, /* it needs more pairs */
    PAIRED_FASTER,
    PAIRED_SAME,
    PAIRED_SLOWER,
    PAIRED_INCONCLUSIVE,
} paired_verdict;

/* Zero-initialise it. */
typedef struct {
    sample_list log_ratios; /* while `confirming`, only the fresh ones */
    size_t pairs;           /* all of them */
    bool confirming;
    paired_verdict verdict;
} paired_test;

/* Adds a pair to an undecided test. A slowdown counts only when a fresh series of pairs shows it
 * again. `threshold` is a fraction. */
void paired_add(paired_test *test, double base_ns, double new_ns, double threshold);

/* The slowdown, as a fraction, that the last look would find significant 19 times in 20. */
double paired_detectable(const sample_list *log_ratios);

#endif
