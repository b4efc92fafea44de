#include "tests/fuzz/fuzz.h"

#include "cli/families/segsort/map.h"

#include <stdlib.h>

void fuzz_text(uint8_t choice, const char *text) {
    cJSON *document = cJSON_Parse(text);
    const cJSON *map = document && map_validate(document, &(pb_error){0})
                           ? map_for(document, backend_names[choice % 4], "")
                           : NULL;
    if (map && map_pick(map, json_get(map, "cells")->child) >= SEG_STRATEGY_COUNT)
        abort();
    cJSON_Delete(document);
}
