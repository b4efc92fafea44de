#include "cli/report/wording.h"

#include "datasets/support/text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_LISTED = 8 };

static const key_wording common[] = {{"algo", NULL, "%s", "algorithm"},
                                     {"backend", NULL, "%s", "back end"},
                                     {"threads", "1", "one thread", "threads"},
                                     {"threads", NULL, "%s threads", "threads"},
                                     {"device", NULL, "%s", "device"},
                                     {"machine", NULL, "%s", "machine"},
                                     {"compiler", NULL, "%s", "compiler"},
                                     {"input", NULL, "%s", "input file"},
                                     {"cache", NULL, "%s caches", "caches"},
                                     {"repeat", NULL, "run %s", "run"},
                                     {0}};

/* `value` is NULL for the key's axis. */
static const key_wording *find_wording(const result *item, const char *key, const char *value) {
    const key_wording *tables[] = {guide_of(item)->wordings, common};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const key_wording *row = tables[i]; row && row->key; row++) {
            if (strcmp(row->key, key) == 0 &&
                (value ? !row->value || strcmp(row->value, value) == 0 : row->axis != NULL))
                return row;
        }
    }
    return NULL;
}

/* A label stays as it was typed. */
static const char *key_in_words(const result *item, const char *key) {
    char *words = text_new("%s", key);
    for (char *at = words; params_find(&item->params, key) && (at = strchr(at, '_'));)
        *at = ' ';
    return intern_owned(words);
}

const char *phrase_of(const result *item, const char *key) {
    const char *value = result_shown(item, key);
    const key_wording *row = *value ? find_wording(item, key, value) : NULL;
    if (!row)
        return *value ? joined(key_in_words(item, key), " ", value) : "";
    const char *gap = strstr(row->phrase, "%s");
    return gap ? interned("%.*s%s%s", (int)(gap - row->phrase), row->phrase, value, gap + 2)
               : intern(row->phrase);
}

const char *phrases_of(const result *item, text_list keys) {
    const char *text = "";
    FOR_EACH (key, keys)
        text = joined(text, ", ", phrase_of(item, key));
    return text;
}

const char *axis_title(const result *item, const char *key) {
    const key_wording *row = find_wording(item, key, NULL);
    return row ? row->axis : key_in_words(item, key);
}

const char *place_phrase(const layout *layout, const result *item) {
    if (runs_on(item, PBENCH_SEQ))
        return "sequential";
    if (runs_on(item, PBENCH_OMP))
        return joined("OpenMP", ", ",
                      layout->hides_threads || IS_ONE_OF(layout->x, "threads")
                          ? ""
                          : counted(item->threads, "thread"));
    const char *api = runs_on(item, PBENCH_OCL)    ? "OpenCL"
                      : runs_on(item, PBENCH_CUDA) ? "CUDA"
                                                   : item->backend;
    if (layout->several_devices && !layout->hides_device && *item->device.name &&
        !IS_ONE_OF(layout->x, "device"))
        return joined(api, " on ", result_shown(item, "device"));
    return joined(api, " on ",
                  layout->hides_device_type      ? ""
                  : device_is_gpu(&item->device) ? "a GPU"
                  : device_is_cpu(&item->device) ? "a CPU"
                                                 : "");
}

const char *describe_hardware(const result_set *set, result_list results) {
    const result *first = results.items[0];
    if (results_by(results, BY_MACHINE).count > 1)
        return describe_followers(results, "machine");
    const char *text =
        sentence(joined("Measured on", " ", result_at_host(set, first, first->run->machine.cpu)));
    const result_list on_devices = results_having(results, "device");
    if (!on_devices.count || key_varies(on_devices, "device"))
        return text;
    return interned("%s The device is %s.", text, on_devices.items[0]->device.name);
}

const char *describe_profiles(const result_set *set, result_list results) {
    if (!set->has_tuned_runs)
        return "";
    const group_list profiles = results_by_profile(results);
    const char *text = "";
    FOR_EACH (own, profiles.count <= MAX_LISTED ? profiles : (group_list){0}) {
        const run_info *run = own.items[0]->run;
        const char *file = run->settings.profile_file;
        if (profiles.count == 1)
            return run->is_tuned ? interned("Tuned with the profile %s.",
                                            joined(run->profile_name, ", from ", file))
                                 : "With the default settings.";
        if (run->is_tuned && *file)
            text =
                joined(text, " ", interned("The profile %s is from %s.", run->profile_name, file));
    }
    return text;
}

const char *describe_followers(result_list results, const char *key) {
    const char *text = "";
    FOR_EACH (follower, is_run_key(results.items[0], key) ? followers_of(results, key) : NO_KEYS) {
        const bool is_threads = IS_ONE_OF(follower, "threads");
        const result_list having = is_threads ? WHERE(item, results, runs_on(item, PBENCH_OMP))
                                              : results_having(results, follower);
        const group_list values = results_group(having, (grouping){0, KEYS(key)});
        if (IS_ONE_OF(follower, "repeat") || values.count > MAX_LISTED)
            continue;
        const char *list = "";
        FOR_EACH (own, values)
            list = joined(list, "; ",
                          interned("%s for %s", result_shown(own.items[0], follower),
                                   result_shown(own.items[0], key)));
        text = joined(
            text, " ",
            interned("%s: %s.", is_threads ? "OpenMP threads" : capitalised(follower), list));
    }
    return text;
}

const char *capitalised(const char *text) {
    const size_t letters = strspn(text, "abcdefghijklmnopqrstuvwxyz");
    const bool is_word =
        letters && (!text[letters] || strchr(" ,", text[letters]) || starts_with(text, "speed-up"));
    return is_word ? interned("%c%s", toupper((unsigned char)*text), text + 1) : text;
}

const char *sentence(const char *text) {
    return *text ? interned("%s.", capitalised(text)) : text;
}
