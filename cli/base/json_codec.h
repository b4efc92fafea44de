/* Converts between structs and JSON files. One function for each struct names its fields, and
 * serves for reading, checking and writing alike. */
#ifndef CLI_BASE_JSON_CODEC_H
#define CLI_BASE_JSON_CODEC_H

#include "cli/base/json.h"
#include "cli/base/lookup.h"
#include "cli/base/samples.h"
#include "datasets/support/error.h"

/* A reader keeps its first failure, which is ERROR_INPUT, and still gives every member a value. */
typedef struct {
    cJSON *object; /* a reader takes the fields out as it goes; NULL if it is absent */
    bool writing, failed;
    cJSON *taken;
    error_info error;
} json_codec;

typedef enum {
    SPARSE,   /* written unless it is empty, false, a count of 0 or NaN */
    OPTIONAL, /* always written, but files may lack it */
    REQUIRED,
} presence;

/* Absent fields are read as "", false, 0, NaN or an empty list. Texts and lists are the pool's. */
void field_text(json_codec *c, const char *key, presence rule, const char **text);
void field_flag(json_codec *c, const char *key, presence rule, bool *flag);
void field_count(json_codec *c, const char *key, presence rule, uint64_t *count);
void field_amount(json_codec *c, const char *key, presence rule, double *amount);
void field_time(json_codec *c, const char *key, presence rule, double *ns);
/* A writer puts `made` there, and takes it over. A reader gives the object that is there, or NULL.
 */
const cJSON *field_object(json_codec *c, const char *key, presence rule, cJSON *made);

/* These are required. A choice is an index among NULL-terminated `names`. */
uint32_t field_choice(json_codec *c, const char *key, const char *const *names, uint32_t choice);
void field_times(json_codec *c, const char *key, sample_list *times);
void field_texts(json_codec *c, const char *key, text_list *texts);

/* Goes into an object, and returns the one to put back in `c->object` afterwards. */
cJSON *codec_enter(json_codec *c, const char *key, presence rule);

/* For a reader: goes into each object of an array, which is required. */
void codec_each(json_codec *c, const char *key, void (*read_item)(json_codec *c, void *context),
                void *context);

/* A file's "format" and "version". `title` names such a file for people. */
void format_fields(json_codec *c, const char *format, uint64_t version, const char *title);

/* Fails a reader unless the condition holds. */
void codec_require(json_codec *c, bool condition, const char *format, ...) PRINTF_LIKE(3, 4);

/* The JSON that `fields` makes of `source`. */
cJSON *json_encode(void (*fields)(json_codec *c, void *source), const void *source);

/* Both run `fields` as a reader. In a text, but not in a file, anything may follow the JSON. */
bool json_decode_text(void (*fields)(json_codec *c, void *target), const char *text, void *target,
                      error_info *error);
bool json_decode_file(void (*fields)(json_codec *c, void *target), const char *path, void *target,
                      error_info *error);

#endif
