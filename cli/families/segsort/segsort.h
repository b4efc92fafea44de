/* Segmented sorting, as the harness sees it. */
#ifndef CLI_FAMILIES_SEGSORT_SEGSORT_H
#define CLI_FAMILIES_SEGSORT_SEGSORT_H

#include "cli/families/segsort/strategy.h"
#include "cli/families/sort/sort.h"

extern const family segsort_family;

extern const preset segsort_presets[];

#endif
