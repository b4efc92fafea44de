/* The damage that shows whether a coder really verifies.
 *
 * A coder may stop at a stripe's first mismatch, so only sound stripes are timed. Damaged ones come
 * in the two repetitions that are never timed: the first and the last. */
#ifndef CLI_FAMILIES_CRS_DAMAGE_H
#define CLI_FAMILIES_CRS_DAMAGE_H

#include "cli/model/family.h"

typedef enum { CRS_SOUND, CRS_DAMAGED_AT_FIRST, CRS_DAMAGED_AT_LAST } crs_damage;

/* The first repetition gets the last input, and with so many no later one comes round to it. */
#define CRS_VERIFY_INPUTS (SIZE_MAX / 2)

crs_damage crs_damage_for(const repetition *repetition);

/* Flips one bit in some of the stripes. A second call mends them. */
void crs_toggle_damage(const pbench_crs *problem, crs_damage damage);

bool crs_check_verdicts(const pbench_crs *problem, crs_damage damage, error_info *error);

#endif
