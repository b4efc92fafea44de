#include "cli/commands/preset.h"

#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>

enum { MAX_PRESETS = 32 };

static const preset *find_preset(const char *name, const family **owner, pb_error *error) {
    const char *names[MAX_PRESETS + 1] = {NULL};
    const preset *presets[MAX_PRESETS];
    const family *owners[MAX_PRESETS];
    size_t count = 0;
    for (const family *const *family = families; *family; family++) {
        for (const preset *next = (*family)->presets; next && next->name; next++) {
            owners[count] = *family;
            presets[count] = next;
            names[count++] = next->name;
        }
    }
    size_t index = 0;
    if (!parse_name(name, names, "preset", &index, error) || index >= count)
        return NULL;
    *owner = owners[index];
    return presets[index];
}

static const axis *axis_named(const family *family, const char *option) {
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        if (strcmp(axis->option, option) == 0)
            return axis;
    }
    return NULL;
}

/* Whether something that was typed decides the same as this axis. */
static bool is_overruled(const family *family, const axis *own, const arguments *arguments) {
    for (const axis *rival = family->axes; rival < family->axes + family->axis_count; rival++) {
        const bool same = rival == own ||
                          (rival->displaces && strcmp(rival->displaces, own->option) == 0) ||
                          (own->replaces && strcmp(own->replaces, rival->option) == 0) ||
                          (rival->replaces && strcmp(rival->replaces, own->option) == 0);
        if (same && json_get(arguments->axes, rival->option))
            return true;
    }
    return own->generated && argument_given(arguments, "input");
}

bool preset_read(preset_defaults *defaults, const arguments *arguments, pb_error *error) {
    *defaults = (preset_defaults){NULL, NULL, json_merged(arguments->options, NULL),
                                  json_merged(arguments->axes, NULL)};
    const char *name = argument(arguments, "preset");
    const family *family = NULL;
    if (!name)
        return true;
    if (!(defaults->preset = find_preset(name, &family, error)))
        return FAIL_WITHIN(error, "--preset");
    defaults->family = family;
    char *words = must(strdup(defaults->preset->options));
    for (char *rest = words; rest;) {
        const char *option = strsep(&rest, " ") + strlen("--");
        const char *value = strsep(&rest, " ");
        const axis *axis = axis_named(family, option);
        if (axis ? !is_overruled(family, axis, arguments) : !argument_given(arguments, option))
            json_set_text(axis ? defaults->axes : defaults->options, option, value);
    }
    free(words);
    return true;
}

char *preset_algorithms(const preset_defaults *defaults, registry *registry) {
    char *names = text_new("%s", defaults->preset->algorithms);
    for (size_t i = 0; defaults->preset->with_peers && i < defaults->family->peer_count; i++) {
        if (registry_load_peer(registry, &defaults->family->peers[i], &(pb_error){0}))
            text_join(&names, ",", defaults->family->peers[i].algorithm);
    }
    return names;
}

void preset_free(preset_defaults *defaults) {
    cJSON_Delete(defaults->options);
    cJSON_Delete(defaults->axes);
}
