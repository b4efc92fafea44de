#include "tests/fuzz/fuzz.h"

#include <math.h>
#include <pbench/algos.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS = 300, SEGMENTS = 3 };

static bool is_in_range(const pb_profile_entry *entry) {
    const pb_setting *setting = NULL;
    for (size_t i = 0; (setting = pb_setting_at(i)); i++) {
        if (strcmp(setting->name, entry->name) == 0)
            return entry->number >= setting->least && entry->number <= setting->most;
    }
    return isnan(entry->number);
}

static bool sorts_segments(const pb_profile *profile, uint8_t seed) {
    const uint64_t offsets[SEGMENTS + 1] = {0, seed, KEYS, KEYS};
    uint32_t keys[KEYS];
    for (uint32_t i = 0; i < KEYS; i++)
        keys[i] = (i + seed) * 2654435761U;
    bool ok = pb_segsort(PB_U32, keys, NULL, offsets, SEGMENTS,
                         &(pb_options){.profile = profile}) == PB_OK;
    for (size_t i = 1; i < KEYS; i++)
        ok &= i == seed || keys[i - 1] < keys[i];
    return ok;
}

/* A text is either refused with its line, or gives settings that are in range and that work. */
void fuzz_content(uint8_t choice, file_content *content) {
    char *exact = malloc(content->size + !content->size); /* so that no zero follows it */
    if (!exact)
        return;
    memcpy(exact, content->bytes, content->size);
    pb_profile *profile = NULL;
    pb_profile_fault fault;
    const pb_status status = pb_profile_parse(exact, content->size, &profile, &fault);
    free(exact);
    bool ok = status == PB_OK ? sorts_segments(profile, choice)
                              : status == PB_ERROR_PROFILE && !profile && fault.line > 0 &&
                                    fault.line <= content->size + 1 && *fault.message;
    const pb_profile_entry *entry = NULL;
    for (size_t i = 0; (entry = pb_profile_entry_at(profile, i)); i++)
        ok &= *entry->name && is_in_range(entry);
    pb_profile_free(profile);
    if (!ok)
        abort();
}
