/* The one error type. A function that can fail returns false and fills a error_info. */
#ifndef DATASETS_SUPPORT_ERROR_H
#define DATASETS_SUPPORT_ERROR_H

#include "datasets/support/base.h"

typedef enum {
    ERROR_MACHINE,  /* a device, a driver or the disk failed */
    ERROR_CAPACITY, /* the job is too large for memory or for the device */
    ERROR_INPUT,    /* bad usage or a bad file */
    ERROR_WRONG,    /* an output failed its check */
    ERROR_REGRESSION,
    ERROR_INCONCLUSIVE,
} error_kind;

typedef struct {
    error_kind kind;
    char message[1024];
} error_info;

void error_set(error_info *error, error_kind kind, const char *format, ...) PRINTF_LIKE(3, 4);

/* Puts "context: " before the message. */
void error_prefix(error_info *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* These read as `return FAIL(...)`, and let analysers see that the result is false. */
#define FAIL(error, kind, ...) (error_set(error, kind, __VA_ARGS__), false)
#define FAIL_WITHIN(error, ...) (error_prefix(error, __VA_ARGS__), false)

#endif
