#include "cli/analysis/filter.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_LISTED = 40 };

typedef struct {
    lookup seen;
    const char *text;
} listing;

static void list(listing *names, const char *name) {
    if (*name && lookup_is_new(&names->seen, name) && names->seen.count <= MAX_LISTED + 1)
        names->text = joined(names->text, ", ", names->seen.count > MAX_LISTED ? "…" : name);
}

bool find_key(result_list results, const char *word, const char **key, error_info *error) {
    listing keys = {.text = ""};
    lookup meanings = {0};
    FOR_EACH (item, results) {
        FOR_EACH_REF (axis, result_axes(item)) {
            if (!lookup_find(&keys.seen, axis->key) && *result_shown(item, axis->key)) {
                list(&keys, axis->key);
                *lookup_entry(&keys.seen, axis->key) = &keys;
                *lookup_entry(&meanings, axis->option) = (void *)axis->key;
            }
        }
        FOR_EACH (value, item->params)
            list(&keys, value.key);
        FOR_EACH (label, item->run->labels)
            list(&keys, label.key);
    }
    FOR_EACH (member, KEYS(MEMBER_KEYS))
        list(&keys, member);
    *key = lookup_is_new(&keys.seen, word) ? lookup_find(&meanings, word) : intern(word);
    return *key || FAIL(error, ERROR_INPUT, "no case has '%s'; the keys are %s", word, keys.text);
}

const char *list_names(text_list names) {
    listing all = {.text = ""};
    FOR_EACH (name, names)
        list(&all, name);
    return *all.text ? all.text : "none";
}

const char *list_values(result_list results, const char *key) {
    listing values = {.text = ""};
    FOR_EACH (item, results) {
        const char *typed = result_value(item, key, false);
        list(&values, *typed ? typed : result_shown(item, key));
    }
    return *values.text ? values.text : "none";
}

/* Whether `run` would read the text as values among which the result's is. */
static bool reads_as(const result *item, const char *key, const char *text) {
    const axis number = {.option = key, .key = key, .kind = AXIS_COUNT, .allowed = {0, UINT64_MAX}};
    const axis *own = result_axis(item, key);
    const axis *reader = own ? own : isnan(result_number(item, key)) ? NULL : &number;
    axis_values values = {0};
    bool found = false;
    const bool is_one = reader && (reader->kind == AXIS_TEXT || !strchr(text, ','));
    if (is_one && reader->kind != AXIS_SWITCH &&
        axis_parse(reader, text, &values, &(error_info){0})) {
        result other = *item;
        FOR_EACH (value, values) {
            other.params = value;
            found |= result_value(&other, key, false) == result_value(item, key, false);
        }
    }
    return found && *result_shown(item, key);
}

static bool matches(const result *item, const char *key, const char *text) {
    const family *family = result_family(item);
    if (strcmp(key, "device") == 0 && *item->device.name &&
        strcmp(text, result_shown(item, key)) != 0)
        return text[strspn(text, "0123456789")]
                   ? strcasestr(item->device.name, text) != NULL
                   : intern(text) == interned("%" PRIu64, item->device.index);
    if (strcmp(key, "algo") == 0 &&
        (strcasecmp(text, item->family) == 0 || (family && family_set_has(family, item->algo) &&
                                                 strcasecmp(text, family->extras.set_name) == 0)))
        return true;
    const char *shown = result_shown(item, key);
    return strcasecmp(strcmp(key, "input") == 0 ? basename(text) : text, shown) == 0 ||
           strcasecmp(text, result_value(item, key, false)) == 0 || reads_as(item, key, text);
}

static bool names_machine(const result *item, const char *text) {
    const machine_info *machine = &item->run->computer->facts;
    return strcasecmp(text, machine->host) == 0 || strcasecmp(text, machine->cpu) == 0 ||
           strcasecmp(text, item->run->computer->label) == 0;
}

static bool names_profile(const result *item, const char *text) {
    const run_info *run = item->run;
    const char *file = run->settings.profile_file;
    const char *stem = interned("%.*s", (int)strcspn(file, "."), file);
    return strcasecmp(text, profile_id(run->profile_hash)) == 0 ||
           (run->is_tuned && strcasecmp(text, DEFAULT_PROFILE) != 0 &&
            (strcasecmp(text, TUNED_PROFILE) == 0 ||
             strcasecmp(text, params_text(&run->labels, PROFILE_KEY)) == 0 ||
             (*file && IS_ONE_OF(basename(text), file, stem))));
}

/* The results of every profile that some run of it names so. */
static result_list results_with_profile(result_list results, const char *text) {
    const group_list named =
        results_by(WHERE(item, results, names_profile(item, text)), BY_PROFILE);
    return WHERE(item, results, group_of(&named, item).count);
}

/* Unless a name matches whole, a machine may go by its host, its CPU or a part of that, a profile
 * by its file or as "tuned", and pbench's own compiler and commit by a part of theirs. */
result_list results_matching(result_list results, const char *key, const char *text) {
    const group_list alike = results_group(results, (grouping){BY_FAMILY | BY_PLACE, KEYS(key)});
    bool *found = pool_new(alike.count, sizeof *found);
    bool any = false;
    for (size_t pass = 0; pass < 3 && !any && *text; pass++) {
        for (size_t i = 0; i < alike.count; i++) {
            const result *item = alike.items[i].items[0];
            const bool is_machine = IS_ONE_OF(key, "machine") && is_run_key(item, key);
            const bool is_build =
                IS_ONE_OF(key, "compiler", "commit") && !params_find(&item->run->labels, key);
            found[i] = pass == 0    ? matches(item, key, text)
                       : pass == 1  ? is_machine && names_machine(item, text)
                       : is_machine ? !*item->run->computer->label &&
                                          strcasestr(result_shown(item, key), text)
                                    : is_build && strcasestr(result_shown(item, key), text);
            any |= found[i];
        }
    }
    if (!any && *text && IS_ONE_OF(key, PROFILE_KEY))
        return results_with_profile(results, text);
    return WHERE(item, results, found[group_number(&alike, item)]);
}

/* Marks the results that match, and says whether any does. As in `run`, an option says nothing of
 * the algorithms that do not take it. */
static bool mark(result_list results, const char *key, const char *text, bool *marks) {
    const result_list found = results_matching(results, key, text);
    FOR_EACH (item, found)
        marks[item->position] = true;
    FOR_EACH (item, results) {
        const axis *own = result_axis(item, key);
        marks[item->position] |= own && own->flags && !*result_shown(item, key);
    }
    return found.count;
}

/* A value may hold commas, as a list of lost shards does. Otherwise each item must match. */
static bool mark_list(result_list results, const char *key, const char *text, bool *marks,
                      error_info *error) {
    if (mark(results, key, text, marks))
        return true;
    text_list items;
    bool ok = list_split(text, &items, error);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = mark(results, key, items.items[i], marks) ||
             FAIL(error, ERROR_INPUT, "no case has %s=%s; they have %s", key, items.items[i],
                  list_values(results, key));
    return ok;
}

bool view_filter(result_view *view, text_list filters, error_info *error) {
    text_list keys = {0};
    lookup marks = {0};
    FOR_EACH (filter, filters) {
        const char *equals = strchr(filter, '=');
        const char *key = NULL;
        if (!equals)
            return FAIL(error, ERROR_INPUT, "'%s' is not KEY=VALUE, such as type=u32", filter);
        if (!find_key(view->all, interned("%.*s", (int)(equals - filter), filter), &key, error))
            return false;
        if (lookup_is_new(&marks, key)) {
            *lookup_entry(&marks, key) = pool_new(view->set->all.count, sizeof(bool));
            APPEND(keys, key);
        }
        if (!mark_list(view->all, key, equals + 1, lookup_find(&marks, key), error))
            return false;
    }
    FOR_EACH (key, keys) {
        const bool *marked = lookup_find(&marks, key);
        const result_list kept = WHERE(item, view->all, marked[item->position]);
        if (!kept.count)
            return FAIL(error, ERROR_INPUT,
                        "no case passes all the filters; the others leave %s=%s", key,
                        list_values(view->all, key));
        view->all = kept;
    }
    view->timed = results_select(view->all, result_ok);
    return true;
}
