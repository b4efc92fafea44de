#ifndef CLI_REPORT_VALIDATE_H
#define CLI_REPORT_VALIDATE_H

#include "cli/measure/json.h"
#include "datasets/support/error.h"

/* Checks that a document is a result file that this release can read. Unknown fields are ignored.
 */
bool validate_results(const cJSON *document, pb_error *error);

/* ---- For other documents ---- */

typedef struct {
    bool (*holds)(const cJSON *value);
    const char *name;
} field_type;

typedef struct {
    const char *key;
    const field_type *type;
    bool optional;
} field_rule;

extern const field_type text_field, list_field, count_field;

/* `rules` ends with a row of zeros. */
bool fields_follow(const cJSON *fields, const field_rule *rules, pb_error *error);
bool field_names_one(const cJSON *fields, const char *key, const char *const *names,
                     pb_error *error);

/* `what` names such a document for people. */
bool validate_format(const cJSON *document, const char *format, uint32_t newest, const char *what,
                     pb_error *error);

#endif
