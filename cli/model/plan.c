#include "cli/model/plan.h"

#include "datasets/support/text.h"

#include <inttypes.h>
#include <string.h>

/* The state of planning one family. */
typedef struct {
    plan *plan;
    const plan_request *request;
    const family *family;
    contender_list contenders;
    axis_values *values; /* for each axis; none if it is unused */
    lookup ids;          /* for dropping repeats */
    lookup readings;
} planner;

/* --input, read in one way. */
typedef struct {
    void *file;
    params found;
} reading;

static bool is_typed(const planner *planner, const axis *axis) {
    return params_find(&planner->request->typed, axis->option);
}

/* The typed option that stands in for this axis, or NULL. */
static const char *rival_of(const planner *planner, const axis *own) {
    FOR_EACH_REF (axis, planner->family->axes) {
        if (is_typed(planner, axis) && axis_overrules(axis, own->option))
            return axis->option;
    }
    return planner->request->inputs.count && own->generated ? "input" : NULL;
}

static bool parse_axes(planner *planner, error_info *error) {
    const plan_request *request = planner->request;
    if (request->inputs.count && !planner->family->read)
        return FAIL(error, ERROR_INPUT, "--input does not apply to %s", planner->family->name);
    for (size_t a = 0; a < planner->family->axes.count; a++) {
        const axis *axis = &planner->family->axes.items[a];
        const bool typed = is_typed(planner, axis);
        const char *rival = rival_of(planner, axis);
        if (typed && rival)
            return FAIL(error, ERROR_INPUT,
                        "--%s cannot go with --%s, which decides the same thing", axis->option,
                        rival);
        if (typed && (axis->reads_file || axis->samples_file) && !request->inputs.count)
            return FAIL(error, ERROR_INPUT, "--%s applies only with --input", axis->option);
        const char *text = typed ? params_text(&request->typed, axis->option) : axis->fallback;
        if (text && !rival && !axis_parse(axis, text, &planner->values[a], error))
            return false;
    }
    return true;
}

/* Whether axis `a` multiplies an implementation's cases at a point, or with NULL, the points. */
static bool multiplies(const planner *planner, size_t a, const pbench_impl *impl) {
    const axis *axis = &planner->family->axes.items[a];
    return planner->values[a].count &&
           (impl ? axis->flags && axis_applies(axis, impl) : !axis->flags);
}

static double combination_count(const planner *planner, const pbench_impl *impl) {
    double count = 1;
    for (size_t a = 0; a < planner->family->axes.count; a++)
        count *= multiplies(planner, a, impl) ? (double)planner->values[a].count : 1;
    return count;
}

/* `base` with one combination of those axes. The first axis varies fastest. */
static params combination(const planner *planner, const params *base, const pbench_impl *impl,
                          size_t number) {
    params combined = COPY_OF(*base);
    for (size_t a = 0; a < planner->family->axes.count; a++) {
        if (!multiplies(planner, a, impl))
            continue;
        params_set_all(&combined, &planner->values[a].items[number % planner->values[a].count]);
        number /= planner->values[a].count;
    }
    return combined;
}

static size_t thread_choices(const plan_request *request, pbench_backend backend) {
    return backend == PBENCH_OMP ? request->threads.count : 1;
}

static size_t device_choices(const plan_request *request, pbench_backend backend) {
    return backend == PBENCH_OCL ? max_size(request->devices.count, 1) : 1;
}

static bool check_size(const planner *planner, error_info *error) {
    double per_point = 0;
    FOR_EACH (next, planner->contenders) {
        const pbench_impl *impl = &next->impl;
        per_point += combination_count(planner, impl) *
                     (double)(thread_choices(planner->request, impl->backend) *
                              device_choices(planner->request, impl->backend));
    }
    const double total =
        (double)planner->plan->count + per_point * combination_count(planner, NULL) *
                                           (double)max_size(planner->request->inputs.count, 1);
    return total <= PLAN_MAX_CASES ||
           FAIL(error, ERROR_INPUT, "this sweep has %.0f cases or more, and the limit is %d", total,
                PLAN_MAX_CASES);
}

static const char *case_id(const planner *planner, const planned_case *planned, bool with_size) {
    const pbench_impl *impl = &planned->contender->impl;
    const axis_list axes = planner->family->axes;
    char *id = text_new("%s/%s", impl->name, backend_names[impl->backend]);
    FOR_EACH_REF (axis, axes) {
        const char *label = axis_label(axis, &planned->params, false);
        if (*label && !axis->replaces && (with_size || axis != axes.items))
            text_append(&id, "/%s=%s", axis->key, label);
    }
    if (planned->file)
        text_append(&id, "/input=%s", params_text(&planned->params, "input"));
    if (planner->request->cold)
        text_append(&id, "/cache=cold");
    if (impl->backend == PBENCH_OMP)
        text_append(&id, "/threads=%u", planned->threads);
    /* Device numbers differ between machines, so they appear only where they must. */
    if (planned->device && planner->request->devices.count > 1)
        text_append(&id, "/device=%" PRIu64, planned->device->index);
    return intern_owned(id);
}

static void add_case(planner *planner, planned_case planned) {
    planned.id = case_id(planner, &planned, true);
    planned.series = case_id(planner, &planned, false);
    if (lookup_is_new(&planner->ids, planned.id))
        APPEND(*planner->plan, planned);
}

/* Adds a case for each value of the case options, and each thread count. */
static bool add_contender(planner *planner, planned_case base, error_info *error) {
    const pbench_impl *impl = &base.contender->impl;
    const quantity_list threads = planner->request->threads;
    bool ok = true;
    for (size_t n = 0, count = (size_t)combination_count(planner, impl); ok && n < count; n++) {
        planned_case next = base;
        next.params = combination(planner, &base.params, impl, n);
        const bool exists =
            !planner->family->settle || planner->family->settle(&next.params, next.file, error);
        ok = exists || error->kind == ERROR_CAPACITY;
        for (size_t t = 0; exists && t < thread_choices(planner->request, impl->backend); t++) {
            next.threads = impl->backend == PBENCH_OMP ? (uint32_t)threads.items[t] : 1;
            add_case(planner, next);
        }
    }
    return ok;
}

static bool add_point(planner *planner, planned_case base, error_info *error) {
    const plan_request *request = planner->request;
    for (pbench_backend backend = PBENCH_SEQ; backend <= PBENCH_CUDA; backend++) {
        for (size_t d = 0; d < device_choices(request, backend); d++) {
            base.device =
                backend == PBENCH_OCL && request->devices.count ? &request->devices.items[d] : NULL;
            FOR_EACH (next, planner->contenders) {
                base.contender = next;
                if (next->impl.backend == backend && !add_contender(planner, base, error))
                    return false;
            }
        }
    }
    return true;
}

/* Points that ask for the same reading share it. */
static bool read_input(planner *planner, const char *path, planned_case *base, error_info *error) {
    params typed = {0};
    FOR_EACH_REF (axis, planner->family->axes) {
        if ((axis->reads_file || axis->affects_reading) && is_typed(planner, axis))
            params_set(&typed, *params_find(&base->params, axis->key));
    }
    const char *key = interned("%" PRIx64 " %s", params_hash(&typed), path);
    reading *read = lookup_default(&planner->readings, key, POOLED((reading){0}));
    if (!read->file)
        read->file = planner->family->read(path, &typed, &read->found, error);
    params_set_all(&base->params, &read->found);
    base->file = read->file;
    return base->file != NULL;
}

/* A file goes by its own name, or by its whole path if another file has that name too. */
static const char *input_name(text_list inputs, const char *path) {
    FOR_EACH (other, inputs) {
        if (strcmp(basename(other), basename(path)) == 0 && strcmp(other, path) != 0)
            return path;
    }
    return basename(path);
}

static bool add_points(planner *planner, const char *path, error_info *error) {
    params common = {0};
    params_set_text(&common, "cache", planner->request->cold ? "cold" : NULL);
    params_set_text(&common, "input", path ? input_name(planner->request->inputs, path) : NULL);
    bool ok = true;
    for (size_t n = 0, count = (size_t)combination_count(planner, NULL); ok && n < count; n++) {
        planned_case base = {.params = combination(planner, &common, NULL, n),
                             .point = planner->plan->count};
        ok = (!path || read_input(planner, path, &base, error)) && add_point(planner, base, error);
    }
    return ok;
}

static bool check_axes_used(const planner *planner, size_t first_case, error_info *error) {
    const family *family = planner->family;
    if (planner->plan->count == first_case) { /* every point was left out, and `error` says why */
        error->kind = ERROR_INPUT;
        return false;
    }
    FOR_EACH_REF (axis, family->axes) {
        bool used = !axis->unused || !is_typed(planner, axis) ||
                    params_find(&planner->request->preset, axis->option);
        for (size_t i = first_case; !used && i < planner->plan->count; i++)
            used = params_find(&planner->plan->items[i].params, axis->key);
        if (!used)
            return FAIL(error, ERROR_INPUT, "--%s %s", axis->option, axis->unused);
    }
    return true;
}

static bool add_family(planner *planner, error_info *error) {
    const size_t first_case = planner->plan->count;
    planner->values = pool_new(planner->family->axes.count, sizeof(axis_values));
    const text_list inputs = planner->request->inputs;
    bool ok = parse_axes(planner, error) && check_size(planner, error);
    for (size_t i = 0; ok && i < max_size(inputs.count, 1); i++)
        ok = add_points(planner, inputs.count ? inputs.items[i] : NULL, error);
    return ok && check_axes_used(planner, first_case, error);
}

bool plan_build(plan *plan, const plan_request *request, error_info *error) {
    const contender_list all = request->contenders;
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        const family *family = all.items[first]->family;
        while (end < all.count && all.items[end]->family == family)
            end++;
        if (request->inputs.count && end < all.count)
            return FAIL(error, ERROR_INPUT, "--input needs one family, but --algo has %s and %s",
                        family->name, all.items[end]->family->name);
        planner planner = {plan, request, family, .contenders = {all.items + first, end - first}};
        if (!add_family(&planner, error))
            return false;
    }
    return true;
}
