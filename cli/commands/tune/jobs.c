#include "cli/commands/tune/jobs.h"

#include "datasets/random.h"
#include "datasets/support/text.h"

#include <math.h>
#include <string.h>

/* The table's jobs are short enough for a CPU, and would not fill a GPU. */
#define GPU_SCALE 16
#define UNSEEN_SCALE 1.25

static text_list parts_of(const char *text, const char *separator) {
    text_list parts = {0};
    list_add_parts(&parts, text, separator);
    return parts;
}

const char *algorithm_in(const char *options) {
    return parts_of(strstr(options, "--algo "), " ").items[1];
}

/* A single segment stays one, since that is a job of its own kind. */
static const char *scaled_values(const char *option, const char *text, double scale) {
    const bool is_exponent = strcmp(option, "scales") == 0;
    quantity_list values = {0};
    if (!is_exponent && !IS_ONE_OF(option, "counts", "sizes", "shard-size", "segments"))
        return text;
    (is_exponent ? parse_scales : parse_quantities)(text, (bounds){1, UINT64_MAX}, &values,
                                                    &(error_info){0});
    const char *scaled = "";
    FOR_EACH (value, values) {
        const double product = is_exponent  ? (double)value + floor(log2(scale))
                               : value == 1 ? 1
                                            : ceil((double)value * scale);
        scaled = joined(scaled, ",", interned("%.0f", product));
    }
    return scaled;
}

/* The options of a job in the table, but for --algo. */
static params typed_options(const char *options, double scale) {
    const text_list words = parts_of(options, " ");
    params typed = {0};
    for (size_t i = 0; i < words.count; i++) {
        const char *option = words.items[i] + strlen("--");
        const bool has_value = i + 1 < words.count && !starts_with(words.items[i + 1], "--");
        params_set_text(&typed, option,
                        has_value ? scaled_values(option, words.items[++i], scale) : "");
    }
    params_remove(&typed, "algo");
    return typed;
}

contender_list contenders_of(const area *area, text_list algorithms) {
    return WHERE(next, registry_all(),
                 next->family == area->family && next->impl.backend == area->backend &&
                     keys_have(algorithms, next->impl.name));
}

bool has_area(const tuner *tuner, const family *family, pbench_backend backend) {
    return WHERE(next, tuner->areas, next->family == family && next->backend == backend).count;
}

bool is_worth_timing(const tuner *tuner, const planned_case *planned) {
    return planned->contender->impl.backend != PBENCH_OMP || planned->threads > 1 ||
           !has_area(tuner, planned->contender->family, PBENCH_SEQ);
}

bool plan_cases(const tuner *tuner, contender_list contenders, params typed, plan *cases,
                error_info *error) {
    plan_request *request = POOLED(tuner->setup.request);
    request->contenders = contenders;
    request->typed = typed;
    plan all = {0};
    const bool ok = plan_build(&all, request, error);
    *cases = WHERE(next, all, is_worth_timing(tuner, &next));
    return ok;
}

static plan cases_for(const tuner *tuner, const area *area, const char *options, double scale) {
    const bool on_gpu = area->backend == PBENCH_OCL && !device_is_cpu(tuner->device);
    plan cases = {0};
    error_info error;
    if (!plan_cases(tuner, contenders_of(area, KEYS(algorithm_in(options))),
                    typed_options(options, on_gpu ? scale * GPU_SCALE : scale), &cases, &error))
        fprintf(stderr, "pbench: warning: the job `%s` is left out: %s\n", options, error.message);
    return cases;
}

static job *job_new(const tuner *tuner, const planned_case *planned, bool is_unseen) {
    const uint64_t seed = tuner->setup.settings.seed;
    return POOLED((job){planned, .seed = is_unseen ? random_at(seed, 1) : seed});
}

job *add_job(tuner *tuner, area *area, const planned_case *seen, const planned_case *unseen) {
    FOR_EACH (known, area->jobs) {
        if (known->planned->id == seen->id)
            return known;
    }
    job *made = job_new(tuner, seen, false);
    made->unseen = job_new(tuner, unseen, true);
    APPEND(area->jobs, made);
    return made;
}

job_list area_add_jobs(tuner *tuner, area *area, const char *options, double scale) {
    const plan seen = cases_for(tuner, area, options, scale);
    const plan unseen = cases_for(tuner, area, options, scale * UNSEEN_SCALE);
    job_list jobs = {0};
    for (size_t i = 0; i < seen.count; i++)
        APPEND(jobs, add_job(tuner, area, &seen.items[i],
                             unseen.count == seen.count ? &unseen.items[i] : &seen.items[i]));
    return jobs;
}

job_list unseen_jobs(tuner *tuner, const area *area, const char *options) {
    job_list jobs = {0};
    FOR_EACH_REF (planned, cases_for(tuner, area, options, 1))
        APPEND(jobs, job_new(tuner, planned, true));
    return jobs;
}
