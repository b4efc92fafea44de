#include "cli/report/validate.h"

#include "cli/report/record.h"

#include <math.h>

typedef struct {
    bool (*holds)(const cJSON *value);
    const char *name;
} field_type;

typedef struct {
    const char *key;
    const field_type *type;
    bool optional;
} field_rule;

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

static const field_type text = {is_text, "a string"};
static const field_type flag = {is_flag, "true or false"};
static const field_type object = {is_object, "an object"};
static const field_type list = {is_list, "an array"};
static const field_type amount = {is_amount, "a finite number from 0 up"};
static const field_type count = {is_count, "a whole number from 0 up"};
static const field_type duration = {is_time, "a finite number above 0"};
static const field_type amount_or_null = {is_amount_or_null, "a finite number from 0 up, or null"};
static const field_type amounts = {is_amounts, "an array of finite numbers from 0 up"};
static const field_type interval = {is_interval, "a pair of finite numbers from 0 up"};

static const field_rule document_rules[] = {
    {"complete", &flag, false}, {"runs", &list, false}, {"cases", &list, false}, {0}};
static const field_rule run_rules[] = {{"command", &list, false},   {"started", &text, false},
                                       {"seed", &text, false},      {"build", &object, false},
                                       {"machine", &object, false}, {0}};
static const field_rule case_rules[] = {{"id", &text, false},
                                        {"run", &count, false},
                                        {"family", &text, false},
                                        {"algo", &text, false},
                                        {"backend", &text, false},
                                        {"threads", &count, false},
                                        {"params", &object, false},
                                        {"status", &text, false},
                                        {"reason", &text, true},
                                        {"device", &text, true},
                                        {"ocl", &object, true},
                                        {"cuda", &object, true},
                                        {0}};
static const field_rule timed_rules[] = {{"samples_ns", &amounts, false},
                                         {"median_ns", &duration, false},
                                         {"ci_ns", &interval, false},
                                         {"prepare_ns", &amount, false},
                                         {"throughput", &amount, false},
                                         {"unit", &text, false},
                                         {0}};
static const field_rule device_rules[] = {
    {"kernel_ns", &amount_or_null, true}, {"upload_ns", &amount, true},
    {"download_ns", &amount, true},       {"end_to_end_ns", &amount, true},
    {"build_ns", &amount_or_null, true},  {0}};
static const field_rule param_rules[] = {{"size", &count, true}, {"count", &count, true}, {0}};

static bool follows(const cJSON *fields, const field_rule *rules, pb_error *error) {
    for (; rules->key; rules++) {
        const cJSON *value = json_get(fields, rules->key);
        if (!value && !rules->optional)
            return FAIL(error, ERROR_INPUT, "\"%s\" is missing", rules->key);
        if (value && !rules->type->holds(value))
            return FAIL(error, ERROR_INPUT, "\"%s\" must be %s", rules->key, rules->type->name);
    }
    return true;
}

static bool validate_case(const cJSON *record, size_t run_count, pb_error *error) {
    size_t status = 0;
    if (!follows(record, case_rules, error) ||
        !follows(json_get(record, "params"), param_rules, error) ||
        !parse_name(json_text(record, "status"), status_names, "status", &status, error))
        return false;
    if (!json_is(record, "status", status_names[status]))
        return FAIL(error, ERROR_INPUT, "\"status\" must be in lower case");
    if (json_integer(record, "run") >= run_count)
        return FAIL(error, ERROR_INPUT, "\"run\" names a run that the file does not have");
    return status != CASE_OK ||
           (follows(record, timed_rules, error) &&
            follows(json_get(record, json_text(record, "backend")), device_rules, error));
}

bool validate_results(const cJSON *document, pb_error *error) {
    if (!json_is(document, "format", RESULT_FORMAT))
        return FAIL(error, ERROR_INPUT, "not a pbench result file: \"format\" is not \"%s\"",
                    RESULT_FORMAT);
    const cJSON *version = json_get(document, "version");
    if (!is_count(version) || version->valuedouble < 1)
        return FAIL(error, ERROR_INPUT, "\"version\" must be a whole number from 1 up");
    if (version->valuedouble > RESULT_VERSION)
        return FAIL(error, ERROR_INPUT,
                    "format version %.0f needs a newer pbench; this one reads up to version %d",
                    version->valuedouble, RESULT_VERSION);
    if (!follows(document, document_rules, error))
        return false;

    size_t run_count = 0;
    size_t index = 0;
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(document, "runs")) {
        if (!follows(entry, run_rules, error))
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
