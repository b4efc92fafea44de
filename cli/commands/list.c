#include "cli/commands/command.h"

#include "cli/commands/help.h"
#include "cli/report/grid.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

static cJSON *find_algorithm(cJSON *algorithms, const family *family, const char *name) {
    cJSON *algorithm = NULL;
    cJSON_ArrayForEach (algorithm, algorithms) {
        if (json_is(algorithm, "name", name))
            return algorithm;
    }
    algorithm = json_add_object(algorithms);
    json_set_text(algorithm, "name", name);
    json_set_text(algorithm, "family", family->name);
    cJSON_AddArrayToObject(algorithm, "backends");
    cJSON_AddArrayToObject(algorithm, "options");
    return algorithm;
}

static void add_contender(cJSON *algorithms, const contender *contender) {
    const family *family = contender->family;
    cJSON *algorithm = find_algorithm(algorithms, family, contender->impl.name);
    cJSON *backends = json_get(algorithm, "backends");
    for (size_t a = 0; !backends->child && a < family->axis_count; a++) {
        if (axis_applies(&family->axes[a], &contender->impl))
            cJSON_AddItemToArray(json_get(algorithm, "options"),
                                 cJSON_CreateString(family->axes[a].option));
    }
    cJSON_AddItemToArray(backends, cJSON_CreateString(backend_names[contender->impl.backend]));
    json_set_text(algorithm, "summary", contender->impl.summary);
    json_set_text(algorithm, "plugin", contender->plugin);
    json_set_text(algorithm, "library", contender->library);
}

static cJSON *describe_family(const family *family) {
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "name", family->name);
    json_set_text(json, "summary", family->summary);
    json_set_text(json, "unit", family->unit);
    cJSON *options = cJSON_AddArrayToObject(json, "options");
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        cJSON *option = json_add_object(options);
        json_set_text(option, "name", axis->option);
        json_set_text(option, "help", axis->help);
        json_set_text(option, "default", axis->fallback);
        cJSON *values = axis->words ? cJSON_AddArrayToObject(option, "values") : NULL;
        for (const char *const *word = axis->words; word && *word; word++)
            cJSON_AddItemToArray(values, cJSON_CreateString(*word));
    }
    return json;
}

static cJSON *describe_all(registry *registry) {
    cJSON *document = cJSON_CreateObject();
    cJSON *described = cJSON_AddArrayToObject(document, "families");
    cJSON *algorithms = cJSON_AddArrayToObject(document, "algorithms");
    cJSON *absent = cJSON_AddArrayToObject(document, "absent_peers");
    for (const family *const *family = families; *family; family++) {
        cJSON_AddItemToArray(described, describe_family(*family));
        for (size_t p = 0; p < (*family)->peer_count; p++) {
            pb_error cause;
            if (registry_load_peer(registry, &(*family)->peers[p], &cause))
                continue;
            cJSON *peer = json_add_object(absent);
            json_set_text(peer, "name", (*family)->peers[p].algorithm);
            json_set_text(peer, "family", (*family)->name);
            json_set_text(peer, "reason", cause.message);
        }
        for (size_t i = 0; i < registry->count; i++) {
            if (registry->entries[i].contender.family == *family)
                add_contender(algorithms, &registry->entries[i].contender);
        }
    }
    return document;
}

static void add_rows(grid *grid, const cJSON *algorithms, const family *family) {
    const cJSON *algorithm = NULL;
    cJSON_ArrayForEach (algorithm, algorithms) {
        if (!json_is(algorithm, "family", family->name))
            continue;
        char *backends = text_new("%s", "");
        const cJSON *backend = NULL;
        cJSON_ArrayForEach (backend, json_get(algorithm, "backends"))
            text_join(&backends, " ", backend->valuestring);
        const char *library = json_text(algorithm, "library");
        grid_add(grid, CELL_LEFT, "  %s", json_text(algorithm, "name"));
        grid_add(grid, CELL_LEFT, "%s", backends);
        grid_add(grid, CELL_REST, *library ? "%s%s [%s]" : "%s%s", json_text(algorithm, "summary"),
                 json_text(algorithm, "reason"), library);
        grid_end_row(grid);
        free(backends);
    }
}

static bool list(const arguments *arguments, pb_error *error) {
    registry registry = registry_new();
    const bool ok = load_plugins(&registry, arguments, error);
    cJSON *document = ok ? describe_all(&registry) : NULL;
    registry_free(&registry);
    if (ok && argument_given(arguments, "json")) {
        print_json(document);
        return true;
    }
    for (const family *const *family = families; ok && *family; family++) {
        printf("%s%s: %s\n", family == families ? "" : "\n", (*family)->name, (*family)->summary);
        grid grid = {0};
        add_rows(&grid, json_get(document, "algorithms"), *family);
        add_rows(&grid, json_get(document, "absent_peers"), *family);
        grid_print(&grid, stdout);
        print_axes(*family);
    }
    cJSON_Delete(document);
    return ok;
}

const command list_command = {
    .name = "list",
    .summary = "show the algorithms, with their back ends and options",
    .usage = "[OPTION]…",
    .examples = "  pbench list\n  pbench list --plugin ./example.so --json\n",
    .options = (const command_option[]){{"json", .help = "print JSON"},
                                        {"plugin", "FILE", .help = "include a plug-in; repeatable",
                                         .repeatable = true},
                                        {0}},
    .run = list,
};
