#include "cli/model/profile.h"

#include "cli/base/values.h"
#include "datasets/support/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

void profile_set_number(params *settings, const char *name, double value) {
    if (value == floor(value))
        params_set_integer(settings, name, (uint64_t)value);
    else
        params_set_real(settings, name, value);
}

static const char *in_lower_case(const char *text) {
    char *copy = text_new("%s", text);
    for (char *letter = copy; *letter; letter++)
        *letter = (char)tolower((uint8_t)*letter);
    return intern_owned(copy);
}

bool profile_read(profile *profile, const char *path, error_info *error) {
    pb_profile **loaded = pool_new(1, sizeof(pb_profile *));
    pb_profile_fault fault;
    if (pb_profile_read(path, loaded, &fault) != PB_OK)
        return fault.line
                   ? FAIL(error, ERROR_INPUT, "%s, line %u: %s", path, fault.line, fault.message)
                   : FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, fault.message);
    *profile = (__typeof__(*profile)){path, .loaded = *loaded};
    const pb_profile_entry *entry = NULL;
    for (size_t i = 0; (entry = pb_profile_entry_at(*loaded, i)); i++) {
        if (!isnan(entry->number))
            profile_set_number(&profile->settings, entry->name, entry->number);
        else if (!entry->is_known)
            params_set_text(&profile->unknown, entry->name, entry->value);
        else if (!IS_ONE_OF(entry->name, "version", "cpu", "device"))
            params_set_text(&profile->settings, entry->name, in_lower_case(entry->value));
    }
    return true;
}

/* With single spaces, and nothing that would end a line or start a comment. */
static const char *as_value(const char *text) {
    char *copy = text_flatten(text_valid_utf8(text));
    for (char *mark = copy; (mark = strchr(mark, '#'));)
        *mark = ' ';
    text_list words = {0};
    list_add_parts(&words, intern_owned(copy), " ");
    const char *value = "";
    FOR_EACH (word, words)
        value = joined(value, " ", word);
    return value;
}

const char *profile_cpu_text(const char *name, cpu_generation generation) {
    return as_value(joined(name, ", ", generation_text(generation)));
}

const char *profile_device_text(const device_info *device) {
    return as_value(interned("%s, driver %s", device->name, device->driver));
}

static bool check_line(const profile *profile, const char *name, const char *here,
                       error_info *error) {
    const pb_profile_entry *entry = NULL;
    for (size_t i = 0; (entry = pb_profile_entry_at(profile->loaded, i)); i++) {
        if (strcmp(entry->name, name) == 0 && strcasecmp(as_value(entry->value), here) != 0)
            return FAIL(error, ERROR_INPUT,
                        "%s, line %u: the profile is for the %s '%s', but this one is '%s'; tune "
                        "again here, or remove that line to use it anyway",
                        profile->path, entry->line, name, as_value(entry->value), here);
    }
    return true;
}

bool profile_check_hardware(const profile *profile, const char *cpu, device_info_list devices,
                            error_info *error) {
    bool ok = check_line(profile, "cpu", cpu, error);
    FOR_EACH_REF (device, devices)
        ok = ok && check_line(profile, "device", profile_device_text(device), error);
    return ok;
}
