#include "cli/model/profile_name.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <inttypes.h>
#include <string.h>

/* By each value's text, which a result file keeps exactly. */
uint64_t profile_hash(const params *settings) {
    uint64_t sum = 1;
    FOR_EACH_REF (setting, *settings)
        sum += random_mix(text_hash(setting->key) + random_mix(text_hash(param_label(setting))));
    return random_mix(sum) | 1;
}

const char *profile_id(uint64_t hash) {
    return hash ? interned(TUNED_PROFILE "-%06" PRIx64, hash >> 40) : intern(DEFAULT_PROFILE);
}

static const char *name_on_machine(const run_info *run) {
    return interned("%zu\n%s", run->computer->number, run->profile_name);
}

void name_profiles(run_list runs) {
    lookup first = {0};
    lookup shared = {0};
    FOR_EACH (run, runs) {
        const char *label = params_text(&run->labels, PROFILE_KEY);
        run->profile_name = *label ? label : profile_id(run->profile_hash);
        const run_info *namesake = lookup_default(&first, name_on_machine(run), run);
        if (namesake->profile_hash != run->profile_hash ||
            (run->is_tuned && strcasecmp(label, DEFAULT_PROFILE) == 0))
            lookup_default(&shared, name_on_machine(run), run);
    }
    FOR_EACH (run, runs) {
        const char *id = profile_id(run->profile_hash);
        if (!lookup_find(&shared, name_on_machine(run)))
            continue;
        if (run->profile_name != id)
            run->profile_name = interned("%s (%s)", run->profile_name, id);
        else if (run->is_tuned)
            run->profile_name = interned(TUNED_PROFILE "-%016" PRIx64, run->profile_hash);
    }
}
