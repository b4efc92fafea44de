#include "cli/analysis/view.h"

#include <math.h>
#include <string.h>

result_view view_new(const result_set *set, result_list selected) {
    const result_list timed = results_select(selected, result_ok);
    return (result_view){set, selected, timed, .cases = results_by(timed, BY_RIVALS | BY_ALGO)};
}

bool machines_lie_along(result_list results, const char *key) {
    return IS_ONE_OF(key, "machine", "host") ||
           (results.count && is_run_key(results.items[0], key) &&
            keys_have(followers_of(results, key), "machine"));
}

group_list view_parts(const result_view *view, result_list results) {
    return results_by(results,
                      machines_lie_along(results, view->x) ? BY_FAMILY : BY_FAMILY | BY_MACHINE);
}

double view_speedup(const result_view *view, const result *item) {
    const result *baseline = view_baseline(view, item);
    return baseline ? baseline->time.median / item->time.median : NAN;
}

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
    wanted.device = (device_info){.name = "", .type = ""};
    return view_find(view, &wanted);
}
