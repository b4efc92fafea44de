#ifndef CLI_COMMANDS_SELFTEST_STEPS_H
#define CLI_COMMANDS_SELFTEST_STEPS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *family;
    const char *options;             /* of `pbench run` */
    const char *algorithms;          /* the built-in ones, or NULL for the whole family */
    void (*write_input)(FILE *file); /* or NULL */
    bool plugins_only;               /* the library's own tests cover it */
    bool host_only;                  /* devices cannot do the job */
} selftest_step;

extern const selftest_step selftest_steps[]; /* ends with a row of zeros */

#endif
