#include "datasets/support/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(error_info *error, error_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->kind = kind;
}

void error_prefix(error_info *error, const char *format, ...) {
    char context[sizeof error->message / 2];
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    memcpy(cause, error->message, sizeof cause);
    error_set(error, error->kind, "%s: %s", context, cause);
}
