/* A sort's checked arguments, and the sorter that follows from them. */
#ifndef ALGOS_SORT_SETUP_H
#define ALGOS_SORT_SETUP_H

#include "algos/sort/sorter.h"

typedef struct {
    sort_problem problem; /* with the most items that a run may have */
    pb_sort_method method;
    uint32_t order;
    isa_set isa;
    uint32_t threads;
    const tuning *tuning;
    size_t allowance; /* the bytes to stay within, unless the method cannot work with so few */
    bool parallel_form;
    pb_layout given, needed;   /* by the caller, and for the method */
    const pb_profile *profile; /* that has the tuning, or NULL; a plan holds it */
} sort_setup;

/* Checks the arguments, and settles the method and its layout. */
pb_status sort_setup_init(sort_setup *setup, pb_type type, pb_layout layout, size_t max_count,
                          const pb_options *options);

/* What is left of a sort's memory limit, 2.25 times its input, once `spent` has gone elsewhere. */
size_t sort_allowance(size_t input_bytes, size_t spent);

/* A sorter that knows how much memory it needs, and has none until sorter_place(). */
sorter sorter_for(const sort_setup *setup);

static inline const item_methods *item_methods_for(pb_type type, bool pairs) {
    static const item_methods *const methods[2][2] = {{&sort_keys_32, &sort_pairs_32},
                                                      {&sort_keys_64, &sort_pairs_64}};
    return methods[pb_type_bytes(type) == 8][pairs];
}

/* The default method on one thread, with no memory. Short sorts have time for no more than this. */
ALWAYS_INLINE sorter sorter_bare(sort_problem problem, uint32_t order, isa_set isa,
                                 const tuning *tuning) {
    const sort_tier *const *tiers = sort_tiers(isa, tuning->sort.max_by_xor);
    return (sorter){.problem = problem,
                    .map = *key_map_for(problem.type, order),
                    .stable = order & PB_STABLE && (problem.pairs || key_is_float(problem.type)),
                    .threads = 1,
                    .tuning = tuning,
                    .tier = tiers[pb_type_bytes(problem.type) == 8],
                    .narrow = tiers[0],
                    .wide = tiers[1],
                    .methods = item_methods_for(problem.type, problem.pairs)};
}

/* The instruction sets that the setup's method uses. */
static inline isa_set sort_setup_isa(const sort_setup *setup) {
    return is_vectorised(setup->method) ? sort_tiers(setup->isa, false)[0]->needs : 0;
}

#endif
