/* Converts between structs and JSON files. One function for each struct names its fields, and
 * serves for reading, checking and writing alike. */
#ifndef CLI_REPORT_CODER_H
#define CLI_REPORT_CODER_H

#include "cli/measure/params_json.h"
#include "cli/measure/stats.h"
#include "datasets/support/error.h"

/* A reader keeps its first failure, which is ERROR_INPUT, and still gives every member a value. */
typedef struct {
    cJSON *object; /* a reader takes the fields out as it goes; NULL if it is absent */
    bool writing, failed;
    cJSON *taken;
    error_info error;
} coder;

typedef enum {
    SPARSE,   /* written unless it is empty, false, a count of 0 or NaN */
    OPTIONAL, /* always written, but files may lack it */
    REQUIRED,
} presence;

/* Absent fields are read as "", false, 0, NaN or an empty list. Texts and lists are the pool's. */
void code_text(coder *c, const char *key, presence rule, const char **text);
void code_flag(coder *c, const char *key, presence rule, bool *flag);
void code_count(coder *c, const char *key, presence rule, uint64_t *count);
void code_amount(coder *c, const char *key, presence rule, double *amount);
void code_time(coder *c, const char *key, presence rule, double *ns);
void code_params(coder *c, const char *key, presence rule, params *values);

/* These are required. A choice is an index among NULL-terminated `names`. */
uint32_t code_choice(coder *c, const char *key, const char *const *names, uint32_t choice);
void code_times(coder *c, const char *key, sample_list *times);
void code_texts(coder *c, const char *key, text_list *texts);

/* Goes into an object, and returns the one to put back in `c->object` afterwards. */
cJSON *code_enter(coder *c, const char *key, presence rule);

/* For a reader: goes into each object of an array, which is required. */
void code_each(coder *c, const char *key, void (*read_item)(coder *c, void *context),
               void *context);

/* A file's "format" and "version". `title` names such a file for people. */
void code_format(coder *c, const char *format, uint64_t version, const char *title);

/* Fails a reader unless the condition holds. */
void code_require(coder *c, bool condition, const char *format, ...) PRINTF_LIKE(3, 4);

/* The JSON that `code` makes of `source`. */
cJSON *coder_write(void (*code)(coder *c, void *source), const void *source);

/* Both run `code` as a reader. In a text, but not in a file, anything may follow the JSON. */
bool coder_parse(void (*code)(coder *c, void *target), const char *text, void *target,
                 error_info *error);
bool coder_read(void (*code)(coder *c, void *target), const char *path, void *target,
                error_info *error);

#endif
