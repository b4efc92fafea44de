#ifndef ALGOS_RUNTIME_OPTIONS_H
#define ALGOS_RUNTIME_OPTIONS_H

#include "algos/runtime/base.h"

/* Copies the caller's options, which may be NULL, with `threads` at least 1. False if a field is
 * out of range. */
bool options_resolve(const pb_options *given, pb_options *options);

#endif
