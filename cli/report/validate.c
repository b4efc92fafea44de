#include "cli/report/validate.h"

#include "cli/report/record.h"

#include <math.h>

static bool is_text(const cJSON *value) {
    return cJSON_IsString(value);
}

static bool is_flag(const cJSON *value) {
    return cJSON_IsBool(value);
}

static bool is_object(const cJSON *value) {
    return cJSON_IsObject(value);
}

static bool is_list(const cJSON *value) {
    return cJSON_IsArray(value);
}

static bool is_amount(const cJSON *value) {
    return cJSON_IsNumber(value) && isfinite(value->valuedouble) && value->valuedouble >= 0;
}

static bool is_count(const cJSON *value) {
    return is_amount(value) && value->valuedouble == floor(value->valuedouble) &&
           value->valuedouble <= (double)JSON_MAX_INTEGER;
}

static bool is_time(const cJSON *value) {
    return is_amount(value) && value->valuedouble > 0;
}

static bool is_amount_or_null(const cJSON *value) {
    return is_amount(value) || cJSON_IsNull(value);
}

static bool is_amounts(const cJSON *value) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        if (!is_amount(item))
            return false;
    }
    return cJSON_IsArray(value) && value->child;
}

static bool is_interval(const cJSON *value) {
    return is_amounts(value) && cJSON_GetArraySize(value) == 2;
}

const field_type text_field = {is_text, "a string"};
static const field_type flag_field = {is_flag, "true or false"};
static const field_type object_field = {is_object, "an object"};
const field_type list_field = {is_list, "an array"};
static const field_type amount_field = {is_amount, "a finite number from 0 up"};
const field_type count_field = {is_count, "a whole number from 0 up"};
static const field_type duration_field = {is_time, "a finite number above 0"};
static const field_type amount_or_null_field = {is_amount_or_null,
                                                "a finite number from 0 up, or null"};
static const field_type amounts_field = {is_amounts, "an array of finite numbers from 0 up"};
static const field_type interval_field = {is_interval, "a pair of finite numbers from 0 up"};

static const field_rule document_rules[] = {{"complete", &flag_field, false},
                                            {"runs", &list_field, false},
                                            {"cases", &list_field, false},
                                            {0}};
static const field_rule run_rules[] = {
    {"command", &list_field, false},   {"started", &text_field, false},
    {"seed", &text_field, false},      {"build", &object_field, false},
    {"machine", &object_field, false}, {0}};
static const field_rule case_rules[] = {{"id", &text_field, false},
                                        {"run", &count_field, false},
                                        {"family", &text_field, false},
                                        {"algo", &text_field, false},
                                        {"backend", &text_field, false},
                                        {"threads", &count_field, false},
                                        {"params", &object_field, false},
                                        {"status", &text_field, false},
                                        {"reason", &text_field, true},
                                        {"device", &text_field, true},
                                        {"ocl", &object_field, true},
                                        {"cuda", &object_field, true},
                                        {0}};
static const field_rule timed_rules[] = {{"samples_ns", &amounts_field, false},
                                         {"median_ns", &duration_field, false},
                                         {"ci_ns", &interval_field, false},
                                         {"prepare_ns", &amount_field, false},
                                         {"throughput", &amount_field, false},
                                         {"unit", &text_field, false},
                                         {0}};
static const field_rule device_rules[] = {
    {"kernel_ns", &amount_or_null_field, true}, {"upload_ns", &amount_field, true},
    {"download_ns", &amount_field, true},       {"end_to_end_ns", &amount_field, true},
    {"build_ns", &amount_or_null_field, true},  {0}};
static const field_rule param_rules[] = {{"size", &count_field, true},
                                         {"count", &count_field, true},
                                         {"segments", &count_field, true},
                                         {"scale", &count_field, true},
                                         {"k", &count_field, true},
                                         {"m", &count_field, true},
                                         {"packet", &count_field, true},
                                         {"lost", &amounts_field, true},
                                         {"op", &text_field, true},
                                         {"type", &text_field, true},
                                         {"payload", &text_field, true},
                                         {"dist", &text_field, true},
                                         {"lengths", &text_field, true},
                                         {"graph", &text_field, true},
                                         {0}};

bool fields_follow(const cJSON *fields, const field_rule *rules, pb_error *error) {
    for (; rules->key; rules++) {
        const cJSON *value = json_get(fields, rules->key);
        if (!value && !rules->optional)
            return FAIL(error, ERROR_INPUT, "\"%s\" is missing", rules->key);
        if (value && !rules->type->holds(value))
            return FAIL(error, ERROR_INPUT, "\"%s\" must be %s", rules->key, rules->type->name);
    }
    return true;
}

bool field_names_one(const cJSON *fields, const char *key, const char *const *names,
                     pb_error *error) {
    size_t index = 0;
    return parse_name(json_text(fields, key), names, key, &index, error) &&
           (json_is(fields, key, names[index]) ||
            FAIL(error, ERROR_INPUT, "\"%s\" must be in lower case", key));
}

static bool validate_case(const cJSON *record, size_t run_count, pb_error *error) {
    if (!fields_follow(record, case_rules, error) ||
        !fields_follow(json_get(record, "params"), param_rules, error) ||
        !field_names_one(record, "status", status_names, error))
        return false;
    if (json_integer(record, "run") >= run_count)
        return FAIL(error, ERROR_INPUT, "\"run\" names a run that the file does not have");
    return !json_is(record, "status", "ok") ||
           (fields_follow(record, timed_rules, error) &&
            fields_follow(json_get(record, json_text(record, "backend")), device_rules, error));
}

bool validate_format(const cJSON *document, const char *format, uint32_t newest, const char *what,
                     pb_error *error) {
    if (!json_is(document, "format", format))
        return FAIL(error, ERROR_INPUT, "not a %s: \"format\" is not \"%s\"", what, format);
    const cJSON *version = json_get(document, "version");
    if (!is_count(version) || version->valuedouble < 1)
        return FAIL(error, ERROR_INPUT, "\"version\" must be a whole number from 1 up");
    return version->valuedouble <= newest ||
           FAIL(error, ERROR_INPUT,
                "format version %.0f needs a newer pbench; this one reads up to version %u",
                version->valuedouble, newest);
}

bool validate_results(const cJSON *document, pb_error *error) {
    if (!validate_format(document, RESULT_FORMAT, RESULT_VERSION, "pbench result file", error) ||
        !fields_follow(document, document_rules, error))
        return false;

    size_t run_count = 0;
    size_t index = 0;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(document, "runs")) {
        if (!fields_follow(entry, run_rules, error))
            return FAIL_WITHIN(error, "runs[%zu]", run_count);
        run_count++;
    }
    cJSON_ArrayForEach (entry, json_get(document, "cases")) {
        if (!validate_case(entry, run_count, error))
            return FAIL_WITHIN(error, "cases[%zu]", index);
        index++;
    }
    return true;
}
