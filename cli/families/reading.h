/* What the families that read text files share. */
#ifndef CLI_FAMILIES_READING_H
#define CLI_FAMILIES_READING_H

#include "cli/measure/family.h"

extern const char *const header_rule_names[]; /* by header_rule, then NULL */

#define HEADER_AXIS                                                                                \
    {                                                                                              \
        .option = "header", .key = "header", .help = "whether --input starts with a header row",   \
        .kind = AXIS_WORD, .words = header_rule_names, .reads_file = true                          \
    }

/* Tells the user something on standard error, unless this process has said it already. */
void say_once(const char *format, ...) PRINTF_LIKE(1, 2);

/* For inputs that are not the user's. */
void say_nothing(void);

#endif
