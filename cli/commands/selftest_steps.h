#ifndef CLI_COMMANDS_SELFTEST_STEPS_H
#define CLI_COMMANDS_SELFTEST_STEPS_H

#include <stdio.h>

typedef struct {
    const char *options;             /* of `pbench run` */
    void (*write_input)(FILE *file); /* or NULL */
} selftest_step;

extern const selftest_step selftest_steps[]; /* ends with a row of zeros */

#endif
