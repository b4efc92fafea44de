/* The public calls on profiles and settings. */
#include "algos/runtime/profile_parse.h"
#include "algos/runtime/tuning/setting.h"

#include <errno.h>
#include <fenv.h>
#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PROFILE_BYTES MIB

static bool has_mark(const char *text, size_t bytes, const char *mark) {
    return bytes >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0;
}

/* The number of the line in which a text ends. */
static uint32_t last_line(const char *text, size_t bytes) {
    uint32_t line = 1;
    for (size_t i = 0; i < bytes; i++)
        line += text[i] == '\n';
    return line;
}

/* As Notepad and PowerShell save it. */
static pb_status parse_utf16(const char *text, size_t bytes, pb_profile **profile,
                             pb_profile_fault *fault) {
    size_t room = bytes / 2 * 3;
    char *const converted = malloc(room);
    char *end = converted;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool is_open = (intptr_t)converter != -1;
    pb_status status = converted ? PB_ERROR_PROFILE : PB_ERROR_MEMORY;
    if (converted && is_open && iconv(converter, (char **)&text, &bytes, &end, &room) != SIZE_MAX)
        status = profile_parse(converted, (size_t)(end - converted), profile, fault);
    else if (converted)
        profile_refuse(fault, last_line(converted, (size_t)(end - converted)),
                       "the file starts as UTF-16, but this is not; save it as UTF-8");
    if (is_open)
        iconv_close(converter);
    free(converted);
    return status;
}

static NEVER_INLINE pb_status parse_saved(const char *text, size_t bytes, pb_profile **profile,
                                          pb_profile_fault *fault) {
    if (bytes > MAX_PROFILE_BYTES) {
        profile_refuse(fault, last_line(text, MAX_PROFILE_BYTES),
                       "the file goes on past a profile's limit of 1 MiB");
        return PB_ERROR_PROFILE;
    }
    if (has_mark(text, bytes, "\xFF\xFE") || has_mark(text, bytes, "\xFE\xFF"))
        return parse_utf16(text, bytes, profile, fault);
    const size_t mark = has_mark(text, bytes, "\xEF\xBB\xBF") ? 3 : 0;
    return profile_parse(text + mark, bytes - mark, profile, fault);
}

static pb_status report(pb_status status, const pb_profile_fault *found, pb_profile_fault *fault) {
    if (fault)
        *fault = *found;
    if (fault && status != PB_OK && !*found->message)
        profile_refuse(fault, 0, "%s", pb_status_message(status));
    return status;
}

pb_status pb_profile_parse(const char *text, size_t bytes, pb_profile **profile,
                           pb_profile_fault *fault) {
    pb_profile_fault found = {0};
    if (profile)
        *profile = NULL;
    if (!profile || !text)
        return report(PB_ERROR_NULL, &found, fault);
    /* The caller's locale may have a decimal comma. strtod() rounds as the x87 unit is told to,
     * which float_state_hold() leaves alone. */
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return report(PB_ERROR_MEMORY, &found, fault);
    const locale_t callers_locale = uselocale(plain);
    fenv_t callers_floats;
    fegetenv(&callers_floats);
    fesetenv(FE_DFL_ENV);
    const pb_status status = parse_saved(text, bytes, profile, &found);
    fesetenv(&callers_floats);
    uselocale(callers_locale);
    freelocale(plain);
    return report(status, &found, fault);
}

pb_status pb_profile_read(const char *path, pb_profile **profile, pb_profile_fault *fault) {
    pb_profile_fault found = {0};
    if (profile)
        *profile = NULL;
    char *text = profile && path ? malloc(MAX_PROFILE_BYTES + 1) : NULL;
    if (!text)
        return report(profile && path ? PB_ERROR_MEMORY : PB_ERROR_NULL, &found, fault);
    FILE *file = fopen(path, "re");
    const size_t bytes = file ? fread(text, 1, MAX_PROFILE_BYTES + 1, file) : 0;
    pb_status status = PB_ERROR_FILE;
    if (!file || ferror(file))
        profile_refuse(&found, 0, "%s", strerror_r(errno, (char[64]){0}, 64));
    else
        status = pb_profile_parse(text, bytes, profile, &found);
    if (file)
        fclose(file);
    free(text);
    return report(status, &found, fault);
}

pb_status pb_profile_load(const char *path, pb_profile **profile) {
    return pb_profile_read(path, profile, NULL);
}

void pb_profile_free(pb_profile *profile) {
    profile_release(profile);
}

const pb_profile_entry *pb_profile_entry_at(const pb_profile *profile, size_t index) {
    return profile && index < profile->entry_count ? &profile->entries[index] : NULL;
}

pb_segsort_method pb_profile_method(const pb_profile *profile, uint32_t where, size_t key_bytes,
                                    size_t segments) {
    const map_backend backend = where == PB_ON_ONE_THREAD ? MAP_SEQ
                                : where == PB_ON_THREADS  ? MAP_OMP
                                                          : MAP_OCL;
    return profile_method(profile, backend, key_bytes, segments);
}

const pb_setting *pb_setting_at(size_t index) {
    const setting *row = setting_at(index);
    return row ? &row->about : NULL;
}

double pb_setting_default(size_t index, const char *device) {
    const setting *row = setting_at(index);
    const tuning defaults = device_tuning_of(device ? device : "", NULL);
    return row ? setting_value(row, &defaults) : NAN;
}
