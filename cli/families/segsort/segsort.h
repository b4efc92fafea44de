/* Segmented sorting, as the harness sees it. */
#ifndef CLI_FAMILIES_SEGSORT_SEGSORT_H
#define CLI_FAMILIES_SEGSORT_SEGSORT_H

#include "algos/segsort/strategy.h"
#include "cli/families/sort/sort.h"
#include "cli/report/claims.h"

extern const family segsort_family;

extern const char *const strategy_names[]; /* by seg_strategy, then NULL */

/* A flag of the implementation that takes --map. It lies beyond those of the plug-in interface. */
#define TAKES_MAP ((uint32_t)1 << 31)

enum { SEGSORT_IMPL_COUNT = 18 };
extern const pbench_impl segsort_impls[SEGSORT_IMPL_COUNT];

extern const preset segsort_presets[];
extern const claim segsort_claims[];
void segsort_draw(struct canvas *canvas);

#endif
