/* Which runs had the same profile, and what to call it. Only its settings count, so a profile keeps
 * its identity when its file is renamed, and gets a new one when its file is tuned again. */
#ifndef CLI_MODEL_PROFILE_NAME_H
#define CLI_MODEL_PROFILE_NAME_H

#include "cli/model/identity.h"

#define DEFAULT_PROFILE "default"
#define TUNED_PROFILE "tuned"

/* It is never 0, and the settings' order does not count. Scripts keep the names that come from it,
 * so it must not change between releases. */
uint64_t profile_hash(const params *settings);

/* Such as "tuned-3fa2c9", or "default" for 0. */
const char *profile_id(uint64_t hash);

/* Sets each run's `profile_name`, once their machines are known. */
void name_profiles(run_list runs);

#endif
