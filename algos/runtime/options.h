#ifndef ALGOS_RUNTIME_OPTIONS_H
#define ALGOS_RUNTIME_OPTIONS_H

#include "algos/runtime/profile.h"

/* Copies the caller's options, which may be NULL, with `threads` at least 1. False if a field is
 * out of range. Nothing else may read the caller's struct, which may be aligned to only 4 bytes. */
bool options_resolve(const void *given, pb_options *options);

/* The settings of options that have been resolved. They last as long as the call, unless the
 * profile is held. */
static inline const tuning *options_tuning(const pb_options *options) {
    return options->profile ? &options->profile->tuning : machine_tuning();
}

#endif
