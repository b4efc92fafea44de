/* What the families that read text files share. */
#ifndef CLI_FAMILIES_READING_H
#define CLI_FAMILIES_READING_H

#include "cli/model/family.h"

#include "datasets/input/text_reading.h"

/* The options that say how to read text, for any family. */
#define TEXT_AXES                                                                                  \
    {.option = "header",                                                                           \
     .key = "header",                                                                              \
     .help = "whether --input starts with a header row",                                           \
     .kind = AXIS_WORD,                                                                            \
     .words = header_rule_names,                                                                   \
     .reads_file = true},                                                                          \
        {.option = "comments",                                                                     \
         .key = "comments",                                                                        \
         .value_name = "CHARACTERS|none",                                                          \
         .help = "that start a comment in --input",                                                \
         .kind = AXIS_TEXT,                                                                        \
         .reads_file = true},                                                                      \
    {                                                                                              \
        .option = "decimal", .key = "decimal", .help = "the decimal mark of --input",              \
        .kind = AXIS_WORD, .words = decimal_mark_names, .reads_file = true                         \
    }

/* Each ends in NULL. The last two start after their enum's automatic value. */
extern const char *const header_rule_names[];
extern const char *const decimal_mark_names[];
extern const char *const date_order_names[];

bool text_reading_of(const params *typed, text_reading *reading, error_info *error);

/* Tells the user something on standard error, unless this process has said it already. */
void say_once(const char *format, ...) PRINTF_LIKE(1, 2);

/* For inputs that are not the user's. */
void say_nothing(void);

#endif
