#include "cli/model/params_json.h"

#include <math.h>

static cJSON *value_to_json(const param *value) {
    if (value->type == PARAM_INTEGER || value->type == PARAM_REAL)
        return cJSON_CreateNumber(value->type == PARAM_REAL ? value->real : (double)value->integer);
    if (value->type == PARAM_FLAG)
        return cJSON_CreateBool(value->integer != 0);
    if (value->type != PARAM_SET)
        return (value->type == PARAM_TEXT ? cJSON_CreateString : cJSON_CreateRaw)(value->text);
    uint8_t members[PARAM_SET_LIMIT];
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0, count = param_members(value, members); i < count; i++)
        cJSON_AddItemToArray(list, cJSON_CreateNumber(members[i]));
    return list;
}

cJSON *params_to_json(const params *params, cJSON *object) {
    FOR_EACH_REF (item, *params)
        json_set(object, item->key, value_to_json(item));
    return object;
}

static bool is_integer_below(const cJSON *value, double limit) {
    return cJSON_IsNumber(value) && value->valuedouble >= 0 && value->valuedouble < limit &&
           value->valuedouble == floor(value->valuedouble);
}

static bool read_members(const cJSON *list, bool members[PARAM_SET_LIMIT]) {
    for (const cJSON *item = list->child; item; item = item->next) {
        if (!is_integer_below(item, PARAM_SET_LIMIT))
            return false;
        members[item->valueint] = true;
    }
    return true;
}

void params_read_field(params *params, const cJSON *field) {
    bool members[PARAM_SET_LIMIT] = {false};
    if (is_integer_below(field, 0x1p53))
        params_set_integer(params, field->string, (uint64_t)field->valuedouble);
    else if (cJSON_IsNumber(field))
        params_set_real(params, field->string, field->valuedouble);
    else if (cJSON_IsString(field))
        params_set_text(params, field->string, field->valuestring);
    else if (cJSON_IsBool(field))
        params_set_flag(params, field->string, cJSON_IsTrue(field));
    else if (cJSON_IsArray(field) && read_members(field, members))
        params_set_members(params, field->string, members);
    else
        params_set(params, (param){field->string, PARAM_FOREIGN, .text = json_line(field)});
}

params params_from_json(const cJSON *object) {
    params read = {0};
    for (const cJSON *field = cJSON_IsObject(object) ? object->child : NULL; field;
         field = field->next)
        params_read_field(&read, field);
    return read;
}

void field_params(json_codec *c, const char *key, presence rule, params *values) {
    if (c->writing)
        field_object(c, key, rule, params_to_json(values, cJSON_CreateObject()));
    else
        *values = params_from_json(field_object(c, key, rule, NULL));
}
