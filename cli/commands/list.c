#include "cli/commands/command.h"

#include "cli/commands/help.h"
#include "cli/commands/list_settings.h"
#include "cli/report/grid.h"

#include <string.h>

/* An algorithm with all its back ends, or a peer that is not built. */
typedef struct {
    const family *family;
    const char *name, *summary;
    const contender *first;
    text_list backends;
} algorithm;

typedef LIST_OF(algorithm) algorithm_list;

static algorithm *find_or_add(algorithm_list *list, const family *family, const char *name) {
    FOR_EACH_REF (known, *list) {
        if (strcmp(known->name, name) == 0)
            return known;
    }
    APPEND(*list, (algorithm){family, .name = name});
    return &list->items[list->count - 1];
}

static algorithm_list list_algorithms(void) {
    algorithm_list absent = {0};
    FOR_EACH (family, families) {
        for (const peer *peer = family->extras.peers; peer && peer->algorithm; peer++) {
            error_info cause;
            if (!registry_load_peer(peer, &cause))
                find_or_add(&absent, family, peer->algorithm)->summary = intern(cause.message);
        }
    }
    algorithm_list list = {0};
    FOR_EACH (next, registry_all()) {
        algorithm *found = find_or_add(&list, next->family, next->impl.name);
        found->first = found->first ? found->first : next;
        found->summary = next->impl.summary ? next->impl.summary : found->summary;
        APPEND(found->backends, backend_names[next->impl.backend]);
    }
    FOR_EACH (peer, absent)
        *find_or_add(&list, peer.family, peer.name) = peer;
    return list;
}

static void add_family_json(cJSON *json, const family *family) {
    json_set_text(json, "name", family->name);
    json_set_text(json, "summary", family->summary);
    json_set_text(json, "unit", family->unit);
    cJSON *options = cJSON_AddArrayToObject(json, "options");
    FOR_EACH_REF (axis, family->axes) {
        cJSON *option = json_add_object(options);
        json_set_text(option, "name", axis->option);
        json_set_text(option, "help", axis->help);
        json_set_text(option, "default", axis->fallback);
        cJSON *values = axis->words ? cJSON_AddArrayToObject(option, "values") : NULL;
        for (const char *const *word = axis->words; word && *word; word++)
            cJSON_AddItemToArray(values, cJSON_CreateString(*word));
    }
}

static void add_algorithm_json(cJSON *json, const algorithm *item) {
    const family *family = item->family;
    json_set_text(json, "name", item->name);
    json_set_text(json, "family", family->name);
    json_set_text(json, item->first ? "summary" : "reason", item->summary);
    if (!item->first)
        return;
    json_set(json, "backends",
             cJSON_CreateStringArray(item->backends.items, (int)item->backends.count));
    cJSON *options = cJSON_AddArrayToObject(json, "options");
    FOR_EACH_REF (axis, family->axes) {
        if (axis_applies(axis, &item->first->impl))
            cJSON_AddItemToArray(options, cJSON_CreateString(axis->option));
    }
    json_set_text(json, "plugin", item->first->plugin);
    json_set_text(json, "plugin_hash", item->first->plugin_hash);
    json_set_text(json, "library", item->first->library);
}

static void print_as_json(algorithm_list list) {
    cJSON *document = cJSON_CreateObject();
    cJSON *described = cJSON_AddArrayToObject(document, "families");
    cJSON *present = cJSON_AddArrayToObject(document, "algorithms");
    cJSON *absent = cJSON_AddArrayToObject(document, "absent_peers");
    FOR_EACH (family, families) {
        add_family_json(json_add_object(described), family);
        FOR_EACH_REF (item, list) {
            if (item->family == family)
                add_algorithm_json(json_add_object(item->first ? present : absent), item);
        }
    }
    json_print(document, stdout);
}

static void print_family(algorithm_list list, const family *family) {
    printf("%s%s: %s\n", family == *families.items ? "" : "\n", family->name, family->summary);
    grid grid = {0};
    FOR_EACH_REF (item, list) {
        if (item->family != family)
            continue;
        const char *backends = "";
        FOR_EACH (backend, item->backends)
            backends = joined(backends, " ", backend);
        const char *library = item->first ? item->first->library : NULL;
        grid_add(&grid, CELL_LEFT, "  %s", item->name);
        grid_add(&grid, CELL_LEFT, "%s", backends);
        grid_add(&grid, CELL_REST, "%s%s", item->summary ? item->summary : "",
                 library ? interned(" [%s]", library) : "");
        grid_end_row(&grid);
    }
    grid_print(&grid, stdout);
    print_axes(family);
}

static bool list(const arguments *arguments, error_info *error) {
    (void)error;
    if (argument_given(arguments, "settings")) {
        (argument_given(arguments, "json") ? list_settings_as_json : list_settings_as_text)();
        return true;
    }
    const algorithm_list algorithms = list_algorithms();
    if (argument_given(arguments, "json")) {
        print_as_json(algorithms);
    } else {
        FOR_EACH (family, families)
            print_family(algorithms, family);
    }
    return true;
}

const command list_command = {
    .name = "list",
    .summary = "show the algorithms, with their back ends and options",
    .usage = "[OPTION]…",
    .examples =
        "  pbench list\n  pbench list --plugin ./example.so --json\n  pbench list --settings\n",
    .options =
        (const command_option[]){
            {"json", .help = "print JSON"},
            {"settings", .help = "show the library's settings instead, which a profile can change"},
            {"plugin", "FILE", .help = "include a plug-in; repeatable", .repeatable = true},
            {0}},
    .run = list,
};
