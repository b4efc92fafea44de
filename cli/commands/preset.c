#include "cli/commands/preset.h"

#include <string.h>

static const preset *find_preset(const char *name, const family **owner, error_info *error) {
    text_list names = {0};
    FOR_EACH (family, families) {
        for (const preset *next = family->extras.presets; next && next->name; next++) {
            *owner = family;
            if (strcasecmp(next->name, name) == 0)
                return next;
            APPEND(names, next->name);
        }
    }
    APPEND(names, NULL);
    parse_name(name, names.items, "preset", &(size_t){0}, error);
    return NULL;
}

/* Whether something that was typed decides the same as this axis. */
static bool is_overruled(const family *family, const axis *own, const arguments *typed) {
    FOR_EACH_REF (rival, family->axes) {
        if ((axis_overrules(rival, own->option) || axis_overrules(own, rival->option)) &&
            argument_given(typed, rival->option))
            return true;
    }
    return own->generated && argument_given(typed, "input");
}

void preset_add_options(arguments *all, const arguments *typed, const family *family,
                        const char *options) {
    text_list words = {0};
    list_add_parts(&words, options, " ");
    for (size_t i = 0; i + 1 < words.count; i += 2) {
        const char *option = words.items[i] + strlen("--");
        const axis *axis = family_axis(family, option);
        if (!argument_given(typed, option) && !(axis && is_overruled(family, axis, typed)))
            APPEND(all->options, (given_option){option, words.items[i + 1], axis != NULL});
    }
}

bool preset_expand(arguments *all, const arguments *typed, error_info *error) {
    *all = *typed;
    all->options = COPY_OF(typed->options);
    const char *name = argument(typed, "preset");
    const family *family = NULL;
    const preset *preset = name ? find_preset(name, &family, error) : NULL;
    if (preset)
        preset_add_options(all, typed, family, preset->options);
    return preset || !name || FAIL_WITHIN(error, "--preset");
}

const char *preset_algorithms(const arguments *arguments) {
    const char *name = argument(arguments, "preset");
    const family *family = NULL;
    const preset *preset = name ? find_preset(name, &family, &(error_info){0}) : NULL;
    if (!preset)
        return "";
    const char *names = preset->algorithms;
    for (const peer *peer = family->extras.peers; preset->with_peers && peer->algorithm; peer++) {
        if (registry_load_peer(peer, &(error_info){0}))
            names = joined(names, ",", peer->algorithm);
    }
    return names;
}
