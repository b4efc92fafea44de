#include "cli/commands/preset.h"

#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PRESETS = 32 };

static const preset *find_preset(const char *name, const family **owner, pb_error *error) {
    const char *names[MAX_PRESETS + 1] = {NULL};
    size_t count = 0;
    for (const family *const *family = families; *family; family++) {
        for (const preset *next = (*family)->extras.presets; next && next->name; next++) {
            *owner = *family;
            if (strcasecmp(next->name, name) == 0)
                return next;
            names[count++] = next->name;
        }
    }
    parse_name(name, names, "preset", &count, error);
    return NULL;
}

/* Whether something that was typed decides the same as this axis. */
static bool is_overruled(const family *family, const axis *own, const arguments *typed) {
    for (const axis *rival = family->axes; rival < family->axes + family->axis_count; rival++) {
        if ((axis_overrules(rival, own->option) || axis_overrules(own, rival->option)) &&
            argument_given(typed, rival->option))
            return true;
    }
    return own->generated && argument_given(typed, "input");
}

bool preset_expand(arguments *all, const arguments *typed, pb_error *error) {
    for (size_t i = 0; i < typed->option_count; i++)
        arguments_add(all, typed->options[i]);
    const char *name = argument(typed, "preset");
    const family *family = NULL;
    const preset *preset = name ? find_preset(name, &family, error) : NULL;
    if (!preset)
        return !name || FAIL_WITHIN(error, "--preset");
    char *words = text_new("%s", preset->options);
    for (char *rest = words; rest;) {
        const char *option = intern(strsep(&rest, " ") + strlen("--"));
        const char *value = intern(strsep(&rest, " "));
        const axis *axis = family_axis(family, option);
        if (!argument_given(typed, option) && !(axis && is_overruled(family, axis, typed)))
            arguments_add(all, (given_option){option, value, axis != NULL});
    }
    free(words);
    return true;
}

const char *preset_algorithms(const arguments *arguments) {
    const char *name = argument(arguments, "preset");
    const family *family = NULL;
    const preset *preset = name ? find_preset(name, &family, &(pb_error){0}) : NULL;
    if (!preset)
        return "";
    const char *names = preset->algorithms;
    for (const peer *peer = family->extras.peers; preset->with_peers && peer->algorithm; peer++) {
        if (registry_load_peer(peer, &(pb_error){0}))
            names = joined(names, ",", peer->algorithm);
    }
    return names;
}
