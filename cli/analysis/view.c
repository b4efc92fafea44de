#include "cli/analysis/view.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_LISTED = 40 };

result_view view_new(const result_set *set, result_list selected) {
    const result_list timed = results_select(selected, result_ok);
    return (result_view){set, selected, timed, .cases = results_by(timed, BY_RIVALS | BY_ALGO)};
}

group_list view_parts(const result_view *view, result_list results) {
    return results_by(results, IS_ONE_OF(view->x, "host") ? BY_FAMILY : BY_FAMILY | BY_MACHINE);
}

/* ---- Saying what exists ---- */

typedef struct {
    lookup seen;
    const char *text;
} listing;

static void list(listing *names, const char *name) {
    if (*name && lookup_is_new(&names->seen, name) && names->seen.count <= MAX_LISTED + 1)
        names->text = joined(names->text, ", ", names->seen.count > MAX_LISTED ? "…" : name);
}

/* The key that a word stands for, which may be the name of run's option. */
static bool find_key(result_list results, const char *word, const char **key, error_info *error) {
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

static const char *list_values(result_list results, const char *key) {
    listing values = {.text = ""};
    FOR_EACH (item, results) {
        const char *typed = result_value(item, key, false);
        list(&values, *typed ? typed : result_shown(item, key));
    }
    return *values.text ? values.text : "none";
}

/* ---- --only ---- */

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
    if (strcmp(key, "device") == 0 && *item->device.name)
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

/* Marks the results that match, and says whether any does. As in `run`, an option says nothing of
 * the algorithms that do not take it. */
static bool mark(result_list results, const char *key, const char *text, bool *marks) {
    bool any = false;
    FOR_EACH_REF (same, results_group(results, (grouping){BY_FAMILY | BY_PLACE, KEYS(key)})) {
        const axis *own = result_axis(same->items[0], key);
        const bool exempt = own && own->flags && !*result_shown(same->items[0], key);
        const bool found = *text && matches(same->items[0], key, text);
        any |= found;
        FOR_EACH (item, *same)
            marks[item->position] |= found || exempt;
    }
    return any;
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

/* Filters on one key add up, and those on different keys must all hold. */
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

/* ---- --x and --baseline ---- */

bool view_set_x(result_view *view, const char *key, error_info *error) {
    return find_key(view->all, key, &view->x, error);
}

bool baseline_names(const char *name, const char *algo, const char *backend) {
    return strcasecmp(name, algo) == 0 || strcasecmp(name, joined(algo, "/", backend)) == 0;
}

/* A result is compared with the baseline's most similar case at its point. */
bool view_set_baseline(result_view *view, const char *name, error_info *error) {
    static const uint32_t likeness[] = {BY_RERUN | BY_PLACE | BY_OPTIONS, BY_RERUN | BY_PLACE,
                                        BY_RERUN | BY_OPTIONS, BY_RERUN, 0};
    const result_list timed = results_select(view->set->all, result_ok);
    const result_list named = WHERE(item, timed, baseline_names(name, item->algo, item->backend));
    view->baselines = pool_new(view->set->all.count, sizeof(result *));
    for (size_t i = 0; i < COUNT_OF(likeness); i++) {
        const group_list groups = results_by(named, BY_POINT | BY_MACHINE | likeness[i]);
        FOR_EACH (item, timed) {
            const result_list like =
                view->baselines[item->position] ? (result_list){0} : group_of(&groups, item);
            if (like.count)
                view->baselines[item->position] = results_fastest(like);
        }
    }
    listing names = {.text = ""};
    FOR_EACH (item, view->timed) {
        const result *found = view->baselines[item->position];
        if (found)
            view->baseline =
                strchr(name, '/') ? joined(found->algo, " ", found->backend) : found->algo;
        list(&names, joined(item->algo, "/", item->backend));
    }
    return view->baseline ||
           FAIL(error, ERROR_INPUT, "'%s' has no time at these points; those that have: %s", name,
                *names.text ? names.text : "none");
}

double view_speedup(const result_view *view, const result *item) {
    const result *baseline = view_baseline(view, item);
    return baseline ? baseline->time.median / item->time.median : NAN;
}

/* ---- Neighbours ---- */

static const result *view_find(const result_view *view, const result *like) {
    const result_list found = group_of(&view->cases, like);
    const result *last = found.count ? found.items[found.count - 1] : NULL;
    return last && last->position != like->position ? last : NULL;
}

const result *view_with(const result_view *view, const result *like, const char *key,
                        const char *value) {
    result wanted = *like;
    wanted.params = COPY_OF(like->params);
    if (strcmp(key, "algo") == 0)
        wanted.algo = value;
    else
        params_set_text(&wanted.params, key, value);
    return view_find(view, &wanted);
}

const result *view_sequential(const result_view *view, const result *like) {
    result wanted = *like;
    wanted.backend = backend_names[PBENCH_SEQ];
    wanted.threads = 1;
    wanted.device = (device_info){.name = ""};
    return view_find(view, &wanted);
}
