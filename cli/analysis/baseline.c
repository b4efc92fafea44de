#include "cli/analysis/baseline.h"

#include "cli/analysis/filter.h"

#include <string.h>

bool baseline_names(const char *name, const char *algo, const char *backend) {
    return strcasecmp(name, algo) == 0 || strcasecmp(name, joined(algo, "/", backend)) == 0;
}

/* Gives each result that still lacks a baseline the fastest of those in its group. */
static void pair_up(result_view *view, result_list results, result_list baselines, grouping rule) {
    const group_list groups = results_group(baselines, rule);
    FOR_EACH (item, results) {
        const result_list like =
            view->baselines[item->position] ? (result_list){0} : group_of(&groups, item);
        if (like.count)
            view->baselines[item->position] = results_fastest(like);
    }
}

/* A result is compared with the algorithm's most similar case at its point, under its own profile.
 * A peer ignores profiles, so its default run serves where a tuned run lacks it. */
static bool set_algorithm(result_view *view, result_list timed, const char *name,
                          error_info *error) {
    static const uint32_t likeness[] = {BY_RERUN | BY_PLACE | BY_OPTIONS, BY_RERUN | BY_PLACE,
                                        BY_RERUN | BY_OPTIONS, BY_RERUN, BY_PROFILE};
    static const uint32_t peer_likeness[] = {BY_PLACE | BY_OPTIONS, BY_PLACE, BY_OPTIONS, 0};
    const result_list named = WHERE(item, timed, baseline_names(name, item->algo, item->backend));
    for (size_t i = 0; i < COUNT_OF(likeness); i++)
        pair_up(view, timed, named, (grouping){.by = BY_POINT | BY_MACHINE | likeness[i]});
    const result_list peers = WHERE(item, named, *item->plugin && !item->run->is_tuned);
    for (size_t i = 0; view->set->has_tuned_runs && i < COUNT_OF(peer_likeness); i++)
        pair_up(view, timed, peers, (grouping){.by = BY_POINT | BY_MACHINE | peer_likeness[i]});
    text_list names = {0};
    FOR_EACH (item, view->timed) {
        const result *found = view->baselines[item->position];
        if (found)
            view->baseline =
                strchr(name, '/') ? joined(found->algo, " ", found->backend) : found->algo;
        APPEND(names, joined(item->algo, "/", item->backend));
    }
    return view->baseline ||
           FAIL(error, ERROR_INPUT, "'%s' has no time at these points; those that have: %s", name,
                list_names(names));
}

/* The baseline's cases count even if --only has left them out. */
static result_list selected_or_named(const result_view *view, result_list named) {
    bool *is_in = pool_new(view->set->all.count, sizeof *is_in);
    FOR_EACH (item, view->timed)
        is_in[item->position] = true;
    result_list all = COPY_OF(view->timed);
    FOR_EACH (item, named) {
        if (!is_in[item->position])
            APPEND(all, item);
    }
    return all;
}

/* A case that was repeated more often than its baseline meets the baseline's fastest repeat. One
 * thread may be `seq`, where OpenMP did not run on one. */
static void pair_by_key(result_view *view, result_list results, result_list named,
                        const char *key) {
    const result_list own = WHERE(item, named, item->family == results.items[0]->family);
    text_list keys = keys_besides(results, key, NULL);
    pair_up(view, results, own, (grouping){0, keys});
    keys = keys_join(keys, NO_KEYS, "repeat");
    pair_up(view, results, own, (grouping){0, keys});
    if (IS_ONE_OF(key, "threads"))
        pair_up(view, results, WHERE(item, own, runs_on(item, PBENCH_SEQ)),
                (grouping){0, keys_join(keys, NO_KEYS, "backend")});
}

static bool set_value(result_view *view, result_list timed, const char *key, const char *value,
                      error_info *error) {
    const result_list named = results_matching(timed, key, value);
    if (!named.count)
        return FAIL(error, ERROR_INPUT, "no case with a time has %s=%s; they have %s", key, value,
                    list_values(timed, key));
    if (results_group(named, (grouping){0, KEYS(key)}).count > 1)
        return FAIL(error, ERROR_INPUT, "%s=%s could be any of %s", key, value,
                    list_values(named, key));
    const result_list all = selected_or_named(view, named);
    FOR_EACH (results,
              results_by(IS_ONE_OF(key, "device") ? results_having(all, key) : all, BY_FAMILY))
        pair_by_key(view, results, named, key);
    const result_list others =
        WHERE(item, view->timed,
              result_value(item, key, false) != result_value(named.items[0], key, false));
    if (others.count && !WHERE(item, others, view->baselines[item->position]).count)
        return FAIL(error, ERROR_INPUT, "no case differs from one with %s=%s in that alone", key,
                    value);
    const char *shown = result_shown(named.items[0], key);
    view->baseline = IS_ONE_OF(key, "machine", "device", "backend", "compiler")
                         ? shown
                         : joined(key, " ", shown);
    if (!view->series && !IS_ONE_OF(view->x, key))
        view->series = key;
    return true;
}

bool view_set_baseline(result_view *view, const char *typed, error_info *error) {
    const result_list timed = results_select(view->set->all, result_ok);
    view->baselines = pool_new(view->set->all.count, sizeof(result *));
    const char *equals = strchr(typed, '=');
    if (!equals || WHERE(item, timed, baseline_names(typed, item->algo, item->backend)).count)
        return set_algorithm(view, timed, typed, error);
    const char *key = NULL;
    if (!find_key(view->set->all, interned("%.*s", (int)(equals - typed), typed), &key, error))
        return false;
    return IS_ONE_OF(key, "algo") ? set_algorithm(view, timed, equals + 1, error)
                                  : set_value(view, timed, key, equals + 1, error);
}
