/* The studies' claims, tested on each parallel back end, device and profile that the results have.
 */
#ifndef CLI_ANALYSIS_CLAIMS_H
#define CLI_ANALYSIS_CLAIMS_H

#include "cli/analysis/guide.h"
#include "cli/analysis/view.h"

/* What one test of a claim may go by. All of its lists are of one profile. */
typedef struct {
    result_list results; /* the built-in algorithms', on one machine and in one place; not empty */
    result_list machine; /* all of the family's on that machine */
    group_list everywhere; /* as `results`, for each machine and device that has such a place */
    const result_view *view;
} claim_scope;

typedef enum { CLAIM_UNTESTED, CLAIM_HOLDS, CLAIM_FAILS, CLAIM_INCONCLUSIVE } claim_verdict;
extern const char *const claim_verdict_names[];

static inline claim_verdict holds_if(bool condition) {
    return condition ? CLAIM_HOLDS : CLAIM_FAILS;
}

typedef struct {
    claim_verdict verdict;
    const char *evidence; /* the figures, or what is missing; interned */
    /* A test leaves these out. */
    const study *study;
    const struct claim *claim;
    const result *place; /* one of the results that it is about; NULL if none suits the claim */
} finding;

#define FINDING(outcome, ...) ((finding){.verdict = (outcome), .evidence = interned(__VA_ARGS__)})

typedef struct claim {
    const char *brief;  /* for one line of a terminal */
    const char *text;   /* a sentence */
    const char *rule;   /* what it takes to hold here */
    const char *figure; /* the name of the study's figure that decides it */
    enum { ON_ANY, ON_CPUS, ON_GPUS } where;
    finding (*test)(const claim_scope *scope);
} claim;

typedef LIST_OF(finding) finding_list;

/* The findings for each study whose family has results, claim by claim, with the defaults'
 * before any profile's. */
finding_list claims_judge(const result_view *view);

#endif
