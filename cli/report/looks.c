#include "cli/report/looks.h"

#include "cli/plugins/builtin/builtin.h"
#include "datasets/support/text.h"

#include <string.h>

/* Plug-ins take one of this many styles after the family's own, by their name. */
enum { PLUGIN_STYLES = 5 };

/* The family's built-in algorithms, and then its peers. */
static text_list known_algorithms(const family *family) {
    text_list names = {0};
    for (const pbench_plugin *const *plugin = builtin_plugins; family && *plugin; plugin++) {
        for (size_t i = 0; i < (*plugin)->impl_count; i++) {
            if (strcmp((*plugin)->impls[i].family, family->name) == 0)
                APPEND(names, (*plugin)->impls[i].name);
        }
    }
    for (const peer *peer = family ? family->extras.peers : NULL; peer && peer->algorithm; peer++)
        APPEND(names, peer->algorithm);
    return keys_join(names, NO_KEYS, NULL);
}

/* The first number from `wish` that no other name of this group has. */
static int32_t claim_number(canvas *canvas, const char *group, const char *name, int32_t wish) {
    const char *key = interned("name\n%s\n%s", group, name);
    while (!lookup_find(&canvas->styles, key)) {
        if (lookup_is_new(&canvas->styles, interned("number\n%s\n%d", group, wish)))
            lookup_default(&canvas->styles, key, POOLED(wish));
        wish++;
    }
    return *(int32_t *)lookup_find(&canvas->styles, key);
}

series_look algorithm_look(canvas *canvas, const result *item) {
    const char *key = interned("algorithm\n%s\n%s", item->family, item->algo);
    if (!lookup_find(&canvas->styles, key)) {
        text_list names = known_algorithms(result_family(item));
        APPEND(names, NULL);
        int32_t style = 1 + (int32_t)name_index(item->algo, names.items);
        if (!names.items[style - 1])
            style = claim_number(canvas, item->family, item->algo,
                                 style + (int32_t)(text_hash(item->algo) % PLUGIN_STYLES));
        lookup_default(&canvas->styles, key, POOLED(style));
    }
    return (series_look){item->algo, *(int32_t *)lookup_find(&canvas->styles, key), DASH_SOLID};
}

int32_t value_style(canvas *canvas, const result *item, const char *key) {
    if (IS_ONE_OF(key, "machine"))
        return -1 - (int32_t)item->run->computer->number;
    const int32_t wish = IS_ONE_OF(key, "backend") ? 1 + (int32_t)backend_dash(item) : 1;
    return -claim_number(canvas, joined("key", " ", key), result_shown(item, key), wish);
}

uint32_t backend_dash(const result *item) {
    return (uint32_t)name_index(item->backend, backend_names);
}
