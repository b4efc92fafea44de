/* The families that plug-ins bring, as the harness sees them. */
#ifndef CLI_FAMILIES_OWN_H
#define CLI_FAMILIES_OWN_H

#include "cli/model/family.h"

/* From what the plug-in at `path` has declared. NULL if that is unsound. */
const family *own_family_new(const pbench_family *declared, const char *path, error_info *error);

bool own_families_agree(const family *a, const family *b);

/* Enough of a family to show its results without the plug-in: each param is an axis. NULL if the
 * result has no param, or an unsound name. */
const family *own_family_of(const result *item);

#endif
