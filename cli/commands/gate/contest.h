/* The gate's measuring: two sides, as interleaved fresh processes, until every case is decided. */
#ifndef CLI_COMMANDS_GATE_CONTEST_H
#define CLI_COMMANDS_GATE_CONTEST_H

#include "cli/commands/gate/side.h"
#include "cli/measure/paired.h"

typedef enum {
    FATE_COMPARED,
    FATE_NEW,     /* only the new side has a time */
    FATE_SKIPPED, /* neither has */
    FATE_LOST,    /* only the base has */
    FATE_WRONG,
} case_fate;

typedef struct {
    char *id;
    case_fate fate;
    char *cause; /* unless it was compared */
    paired_test test;
    sample_list base_ns, new_ns;
} gate_case;

typedef struct {
    side sides[2];    /* base, then new */
    double threshold; /* a fraction */
    bool quiet;
    gate_case *cases;
    size_t count;
    cJSON *runs[2]; /* each side's account of its build and machine */
} contest;

/* Adds the cases of one sweep, and decides them. `algorithms` is --algo, or NULL. It fails when a
 * side does, leaving cases undecided. */
bool contest_run(contest *contest, const char *algorithms, const word_list *options,
                 pb_error *error);

void contest_free(contest *contest);

/* "faster", "same", "slower", "inconclusive", "new", "skipped", "lost" or "wrong". */
const char *gate_case_verdict(const gate_case *item);

#endif
