#ifndef ALGOS_RUNTIME_PROFILE_PARSE_H
#define ALGOS_RUNTIME_PROFILE_PARSE_H

#include "algos/runtime/profile.h"

/* Turns UTF-8 text without a byte-order mark into a profile. `fault` is not NULL. It needs the C
 * locale and the default floating-point state. */
pb_status profile_parse(const char *text, size_t bytes, pb_profile **profile,
                        pb_profile_fault *fault);

/* Fills in the fault, and returns false. */
bool profile_refuse(pb_profile_fault *fault, uint32_t line, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
