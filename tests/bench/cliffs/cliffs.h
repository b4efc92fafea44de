/* The search for cliffs: inputs on which a call with default options loses to its peer.
 *
 * A point is drawn from a seed. Each file beside this one defines kinds of point with CLIFF_KIND,
 * and main.c times them, checks every output, confirms the worst and prints how to repeat them. */
#ifndef TESTS_BENCH_CLIFFS_CLIFFS_H
#define TESTS_BENCH_CLIFFS_CLIFFS_H

#include "datasets/support/base.h"

/* The choices that make up a point. The command line can pin any of them by name, as in
 * `count=5000`, `count=4..255` or `type=f32,f64`, which leaves the others as they would be. */
typedef struct {
    uint64_t seed;
    char *const *pins; /* ends with NULL */
    char text[400];    /* the choices so far, as NAME=VALUE */
} draws;

/* From `low` to `high`, with every order of magnitude equally likely. */
uint64_t draw_number(draws *draws, const char *name, uint64_t low, uint64_t high);

/* An index into `choices`, which ends with NULL. Listing one twice makes it twice as likely. */
size_t draw_choice(draws *draws, const char *name, const char *const *choices);

typedef enum { OURS, PEER } side;

/* Points are summed up by row, against the least ratio that the row allows. */
typedef struct {
    const char *title;
    double least;
} cliff_row;

typedef struct {
    const cliff_row *row;
    void *state;
} cliff_point;

typedef struct {
    const char *name;
    /* Makes enough different inputs that a run takes about a millisecond or more, and that no
     * branch predictor can learn them. False if the choices do not go together. */
    bool (*open)(draws *draws, cliff_point *point);
    void (*reset)(void *state, side side); /* before each run, and not timed */
    void (*run)(void *state, side side);
    bool (*is_right)(void *state, side side); /* after each run */
    void (*close)(void *state);
} cliff_kind;

/* The linker gathers these into one array. */
#define CLIFF_KIND(identifier, ...)                                                                \
    static const cliff_kind identifier = {__VA_ARGS__};                                            \
    static const cliff_kind *const identifier##_entry                                              \
        __attribute__((used, section("cliff_kinds"))) = &identifier

#endif
