/* The gate's measuring: two sides, as interleaved fresh processes, until every case is decided. */
#ifndef CLI_COMMANDS_GATE_COMPARISON_H
#define CLI_COMMANDS_GATE_COMPARISON_H

#include "cli/analysis/paired.h"
#include "cli/commands/gate/side.h"

enum { BASE, NEW, SIDE_COUNT };

typedef enum {
    GATE_INCONCLUSIVE,
    GATE_FASTER,
    GATE_SAME,
    GATE_SLOWER,
    /* The rest have no ratio, but a cause. */
    GATE_NEW,     /* the base lacks the case or skips it */
    GATE_SKIPPED, /* neither side has a time */
    GATE_LOST,    /* the new side lacks it, skips it or fails in it */
    GATE_ERROR,   /* the base fails in it, or either side crashes */
    GATE_WRONG,
} gate_verdict;
extern const char *const gate_verdict_names[];

typedef struct {
    const char *id;
    gate_verdict verdict;
    const char *cause; /* NULL if it was compared */
    paired_test test;
    sample_list run_ns[SIDE_COUNT], prepare_ns[SIDE_COUNT]; /* one for each pair */
} gate_case;

typedef LIST_OF(gate_case) gate_case_list;

typedef struct {
    side sides[SIDE_COUNT];
    text_list plugins;   /* those that both sides are given */
    const char *profile; /* likewise, or NULL */
    double threshold;    /* a fraction */
    double timeout_ns;   /* below 0 to go by how long earlier runs took */
    bool quiet;
    gate_case_list cases;
} comparison;

/* Adds the cases of one sweep, and decides them. `algorithms` is --algo, or NULL. It fails when a
 * side does, leaving cases undecided. */
bool comparison_run(comparison *gate, const char *algorithms, text_list options, error_info *error);

/* Whether preparation alone makes the case's first call slower by more than the threshold. */
bool prepares_slower(const gate_case *item, double threshold);

#endif
