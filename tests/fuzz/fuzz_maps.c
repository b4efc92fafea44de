#include "tests/fuzz/fuzz.h"

#include "cli/families/segsort/map.h"

#include <stdlib.h>

void fuzz_text(uint8_t choice, const char *text) {
    map_set maps;
    const strategy_map *map = maps_parse(&maps, text, &(error_info){0})
                                  ? maps_find(&maps, backend_names[choice % 4], "")
                                  : NULL;
    if (map && !map_cell_at(map, (uint64_t)choice * KIB, choice)->built_in_pick)
        abort();
    lookup_release();
}
