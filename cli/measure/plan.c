#include "cli/measure/plan.h"

#include "cli/measure/lookup.h"
#include "datasets/support/memory.h"
#include "datasets/support/text.h"

#include <stdlib.h>
#include <string.h>

const char *const backend_names[] = {"seq", "omp", "ocl", "cuda", NULL};

/* The state of planning one family. */
typedef struct {
    plan *plan;
    const plan_request *request;
    const family *family;
    const contender *const *contenders;
    size_t contender_count;
    cJSON **choices; /* per axis, an array of params; empty if the axis is unused */
    lookup ids;      /* for dropping repeats */
    size_t point;
} planner;

/* The typed option that stands in for this axis, or NULL. */
static const char *replacement(const planner *planner, const axis *replaced) {
    const family *family = planner->family;
    for (const axis *axis = family->axes; axis < family->axes + family->axis_count; axis++) {
        if (axis->replaces && strcmp(axis->replaces, replaced->option) == 0 &&
            json_get(planner->request->typed, axis->option))
            return axis->option;
    }
    return planner->request->input_path && replaced->generated ? "input" : NULL;
}

static bool parse_axes(planner *planner, pb_error *error) {
    const plan_request *request = planner->request;
    const family *family = planner->family;
    for (size_t a = 0; a < family->axis_count; a++) {
        const axis *axis = &family->axes[a];
        const bool typed = json_get(request->typed, axis->option);
        const char *rival = replacement(planner, axis);
        if (typed && rival)
            return FAIL(error, ERROR_INPUT,
                        "--%s cannot go with --%s, which decides the same thing", axis->option,
                        rival);
        if (typed && axis->reads_file && !request->input_path)
            return FAIL(error, ERROR_INPUT, "--%s applies only with --input", axis->option);
        const char *text = typed ? json_text(request->typed, axis->option) : axis->fallback;
        if (text && !rival && !axis_parse(axis, text, planner->choices[a], error))
            return false;
    }
    return !family->check_options || family->check_options(request->typed, error);
}

static bool is_point_axis(const axis *axis, const pbench_impl *impl) {
    (void)impl;
    return !axis->flags;
}

static bool is_case_axis(const axis *axis, const pbench_impl *impl) {
    return axis->flags && axis_applies(axis, impl);
}

typedef bool (*axis_filter)(const axis *axis, const pbench_impl *impl);

static double combination_count(const planner *planner, axis_filter chosen,
                                const pbench_impl *impl) {
    double count = 1;
    for (size_t a = 0; a < planner->family->axis_count; a++) {
        if (chosen(&planner->family->axes[a], impl) && planner->choices[a]->child)
            count *= cJSON_GetArraySize(planner->choices[a]);
    }
    return count;
}

/* `base` with every combination of the chosen axes. The first axis varies fastest. */
static cJSON *combinations(const planner *planner, const cJSON *base, axis_filter chosen,
                           const pbench_impl *impl) {
    cJSON *all = cJSON_CreateArray();
    cJSON_AddItemToArray(all, json_merged(base, NULL));
    for (size_t a = 0; a < planner->family->axis_count; a++) {
        if (!chosen(&planner->family->axes[a], impl) || !planner->choices[a]->child)
            continue;
        cJSON *wider = cJSON_CreateArray();
        const cJSON *choice = NULL;
        const cJSON *params = NULL;
        cJSON_ArrayForEach (choice, planner->choices[a]) {
            cJSON_ArrayForEach (params, all)
                cJSON_AddItemToArray(wider, json_merged(params, choice));
        }
        cJSON_Delete(all);
        all = wider;
    }
    return all;
}

static size_t thread_choices(const plan_request *request, pbench_backend backend) {
    return backend == PBENCH_OMP ? request->threads.count : 1;
}

static size_t device_choices(const plan_request *request, pbench_backend backend) {
    return backend == PBENCH_OCL ? max_size(request->device_count, 1) : 1;
}

static bool check_size(const planner *planner, pb_error *error) {
    double per_point = 0;
    for (size_t c = 0; c < planner->contender_count; c++) {
        const pbench_impl *impl = &planner->contenders[c]->impl;
        per_point += combination_count(planner, is_case_axis, impl) *
                     (double)(thread_choices(planner->request, impl->backend) *
                              device_choices(planner->request, impl->backend));
    }
    const double total =
        (double)planner->plan->count + per_point * combination_count(planner, is_point_axis, NULL);
    return total <= PLAN_MAX_CASES ||
           FAIL(error, ERROR_INPUT, "this sweep has %.0f cases or more, and the limit is %d", total,
                PLAN_MAX_CASES);
}

static char *case_id(const planner *planner, const planned_case *planned, size_t first_axis) {
    const pbench_impl *impl = &planned->contender->impl;
    char *id = text_new("%s/%s", impl->name, backend_names[impl->backend]);
    for (size_t a = first_axis; a < planner->family->axis_count; a++) {
        char *label = axis_label_json(&planner->family->axes[a], planned->params, false);
        if (*label && !planner->family->axes[a].replaces)
            text_append(&id, "/%s=%s", planner->family->axes[a].key, label);
        free(label);
    }
    if (json_get(planned->params, "input"))
        text_append(&id, "/input=%s", json_text(planned->params, "input"));
    if (planner->request->cold)
        text_append(&id, "/cache=cold");
    if (impl->backend == PBENCH_OMP)
        text_append(&id, "/threads=%u", planned->threads);
    /* Device numbers differ between machines, so they appear only where they must. */
    if (planned->device && planner->request->device_count > 1)
        text_append(&id, "/device=%u", planned->device->index);
    return id;
}

static void add_case(planner *planner, planned_case planned, const cJSON *params) {
    plan *plan = planner->plan;
    planned.params = json_merged(params, NULL);
    planned.id = case_id(planner, &planned, 0);
    planned.series = case_id(planner, &planned, 1);
    void **seen = lookup_slot(&planner->ids, planned.id);
    if (*seen) {
        planned_case_free(&planned);
        return;
    }
    *seen = planned.id;
    plan->cases = array_grow(plan->cases, plan->count, sizeof planned);
    plan->cases[plan->count++] = planned;
}

static bool add_contender(planner *planner, const contender *contender, const ocl_info *device,
                          const cJSON *point, pb_error *error) {
    const pbench_backend backend = contender->impl.backend;
    cJSON *variants = combinations(planner, point, is_case_axis, &contender->impl);
    bool ok = true;
    for (cJSON *params = variants->child; ok && params; params = params->next) {
        ok = !planner->family->finish_params || planner->family->finish_params(params, error);
        for (size_t t = 0; ok && t < thread_choices(planner->request, backend); t++) {
            const uint64_t threads =
                backend == PBENCH_OMP ? planner->request->threads.values[t] : 1;
            add_case(planner,
                     (planned_case){.contender = contender,
                                    .threads = (uint32_t)threads,
                                    .device = device,
                                    .point = planner->point},
                     params);
        }
    }
    cJSON_Delete(variants);
    return ok;
}

static bool add_point(planner *planner, const cJSON *point, pb_error *error) {
    const plan_request *request = planner->request;
    planner->point = planner->plan->count;
    for (pbench_backend backend = PBENCH_SEQ; backend <= PBENCH_CUDA; backend++) {
        for (size_t d = 0; d < device_choices(request, backend); d++) {
            const ocl_info *device =
                backend == PBENCH_OCL && request->device_count ? &request->devices[d] : NULL;
            for (size_t c = 0; c < planner->contender_count; c++) {
                if (planner->contenders[c]->impl.backend == backend &&
                    !add_contender(planner, planner->contenders[c], device, point, error))
                    return false;
            }
        }
    }
    return true;
}

static bool describe_input(const planner *planner, cJSON *base, pb_error *error) {
    const char *path = planner->request->input_path;
    if (planner->request->cold)
        json_set_text(base, "cache", "cold");
    if (!path)
        return true;
    if (!planner->family->inspect_file)
        return FAIL(error, ERROR_INPUT, "--input does not apply to %s", planner->family->name);
    json_set_text(base, "input", basename(path));
    return true;
}

static bool add_family(planner *planner, pb_error *error) {
    const size_t axis_count = planner->family->axis_count;
    planner->choices = array_new(axis_count, sizeof(cJSON *));
    for (size_t a = 0; a < axis_count; a++)
        planner->choices[a] = cJSON_CreateArray();
    cJSON *base = cJSON_CreateObject();
    bool ok = parse_axes(planner, error) && check_size(planner, error) &&
              describe_input(planner, base, error);
    cJSON *points = ok ? combinations(planner, base, is_point_axis, NULL) : NULL;
    const char *path = planner->request->input_path;
    cJSON *point = NULL;
    cJSON_ArrayForEach (point, points)
        ok = ok && (!path || planner->family->inspect_file(path, point, error)) &&
             add_point(planner, point, error);

    cJSON_Delete(points);
    cJSON_Delete(base);
    for (size_t a = 0; a < axis_count; a++)
        cJSON_Delete(planner->choices[a]);
    free(planner->choices);
    lookup_free(&planner->ids, NULL);
    return ok;
}

bool plan_build(plan *plan, const plan_request *request, pb_error *error) {
    *plan = (struct plan){0};
    for (size_t first = 0, end = 0; first < request->contender_count; first = end) {
        const family *family = request->contenders[first]->family;
        while (end < request->contender_count && request->contenders[end]->family == family)
            end++;
        if (request->input_path && end < request->contender_count)
            return FAIL(error, ERROR_INPUT, "--input needs one family, but --algo has %s and %s",
                        family->name, request->contenders[end]->family->name);
        planner planner = {plan,        request,        family, request->contenders + first,
                           end - first, .choices = NULL};
        if (!add_family(&planner, error))
            return false;
    }
    return true;
}
