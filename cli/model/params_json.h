/* Params as files hold them. */
#ifndef CLI_MODEL_PARAMS_JSON_H
#define CLI_MODEL_PARAMS_JSON_H

#include "cli/base/json_codec.h"
#include "cli/model/params.h"

/* Sets each param as a field of `object`, and returns that. */
cJSON *params_to_json(const params *params, cJSON *object);

/* Every field of an object, whatever its name and type; none for anything else. */
params params_from_json(const cJSON *object);

/* Sets the param that one field of an object holds. */
void params_read_field(params *params, const cJSON *field);

void field_params(json_codec *c, const char *key, presence rule, params *values);

#endif
