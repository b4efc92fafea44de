#include "cli/commands/tune/profile_file.h"

#include "cli/commands/tune/cells.h"
#include "cli/machine/machine.h"
#include "cli/report/grid.h"
#include "datasets/support/text.h"

#include <string.h>

const char *value_text(param value) {
    if (value.type != PARAM_REAL)
        return intern(value.key ? param_label(&value) : "seg-auto");
    const char *digits = interned("%.7f", value.real);
    size_t length = strlen(digits);
    while (digits[length - 1] == '0' && digits[length - 2] != '.')
        length--;
    return interned("%.*s", (int)length, digits);
}

const char *settings_text(const params *settings) {
    char *text = text_new("version = 1\n");
    FOR_EACH (value, *settings)
        text_append(&text, "%s = %s\n", value.key, value_text(value));
    return intern_owned(text);
}

/* Settings that are not tuned now are carried over, unless they were for other hardware. */
static bool take_profile(tuner *tuner, const char *path, error_info *error) {
    profile given;
    if (!profile_read(&given, path, error))
        return false;
    const bool is_native = profile_check_hardware(&given, tuner->cpu_line,
                                                  tuner->setup.request.devices, &(error_info){0});
    if (!is_native)
        fprintf(stderr,
                "pbench: %s is for other hardware, so it gives only starting values for the "
                "settings that are tuned now\n",
                path);
    FOR_EACH (value, given.settings) {
        if (is_native || params_find(&tuner->settings, value.key))
            params_set(&tuner->settings, value);
    }
    FOR_EACH (value, is_native ? given.unknown : (params){0}) {
        fprintf(stderr, "pbench: %s: %s is not a setting of this release\n", path, value.key);
        params_set(&tuner->settings, value);
    }
    const pb_profile_entry *entry = NULL;
    for (size_t i = 0; is_native && (entry = pb_profile_entry_at(given.loaded, i)); i++) {
        if (!tuner->device_line && strcmp(entry->name, "device") == 0)
            tuner->device_line = entry->value;
    }
    return true;
}

param default_of(const tuner *tuner, const char *name) {
    params usual = {0};
    for (size_t i = 0; pb_setting_at(i); i++) {
        if (strcmp(pb_setting_at(i)->name, name) == 0)
            profile_set_number(&usual, name,
                               pb_setting_default(i, tuner->device ? tuner->device->name : NULL));
    }
    return usual.count ? usual.items[0] : (param){0};
}

static const knob *knob_named(const tuner *tuner, const char *name) {
    FOR_EACH (area, tuner->areas) {
        FOR_EACH (knob, WHERE(any, area->knobs, strcmp(any->name, name) == 0))
            return knob;
    }
    return NULL;
}

bool start_settings(tuner *tuner, const arguments *typed, error_info *error) {
    tuner->cpu_line = profile_cpu_text(tuner->setup.settings.cpu_name, this_cpu_generation());
    tuner->device_line = tuner->device ? profile_device_text(tuner->device) : NULL;
    char *command = text_new("pbench");
    for (const char *const *word = typed->typed; *word; word++)
        text_add_shell_word(&command, *word);
    tuner->command_line = intern_owned(command);
    for (size_t i = 0; pb_setting_at(i); i++) {
        const knob *knob = knob_named(tuner, pb_setting_at(i)->name);
        if (knob)
            params_set(&tuner->settings, knob->usual);
    }
    const char *path = argument(typed, "profile");
    const char *map = argument(typed, "map");
    const bool ok = (!path || take_profile(tuner, path, error)) &&
                    (!map || import_map(tuner, map, &tuner->settings, error));
    tuner->start = COPY_OF(tuner->settings);
    if (ok && pb_profile_parse(settings_text(&tuner->start), strlen(settings_text(&tuner->start)),
                               pool_new(1, sizeof(pb_profile *)), NULL) != PB_OK)
        return FAIL(error, ERROR_INPUT, "the map has more cells than a profile can hold");
    return ok;
}

/* Up to the last dot of a setting's name. All cells are one group. */
static const char *group_of_name(const char *name) {
    if (starts_with(name, "segsort.method."))
        return intern("segsort.method");
    const char *end = strrchr(name, '.');
    return interned("%.*s", end ? (int)(end - name) : 0, name);
}

static void print_profile(const tuner *tuner, FILE *stream) {
    print_line(stream, "# Written by pbench %s: %s", PBENCH_VERSION, tuner->command_line);
    print_line(stream, "# `pbench list --settings` says what each setting means, and its range.");
    print_line(stream, "version = 1");
    print_line(stream, "cpu = %s", tuner->cpu_line);
    if (tuner->device_line)
        print_line(stream, "device = %s", tuner->device_line);
    const char *group = NULL;
    FOR_EACH (value, tuner->settings) {
        if (group != group_of_name(value.key))
            fputc('\n', stream);
        group = group_of_name(value.key);
        const param usual = default_of(tuner, value.key);
        if (usual.key && values_differ(value, usual))
            print_line(stream, "# The default is %s.", value_text(usual));
        print_line(stream, "%s = %s", value.key, value_text(value));
    }
}

bool save_profile(tuner *tuner, bool is_last) {
    const bool has_news = settings_text(&tuner->settings) != settings_text(&tuner->start) ||
                          (is_last && !tuner->watch.signals.interruption);
    if ((tuner->output.stream && !is_last) || (tuner->output.backup && !has_news))
        return true;
    draft *draft = draft_new();
    print_profile(tuner, draft->stream);
    tuner->unsaved = (error_info){0};
    return output_write(&tuner->output, draft, &tuner->unsaved);
}
