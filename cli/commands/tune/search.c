#include "cli/commands/tune/search.h"

#include "cli/commands/tune/contest.h"
#include "cli/commands/tune/ladder.h"
#include "cli/commands/tune/profile_file.h"

#include <math.h>
#include <stdlib.h>

/* A value that loses this much on any job is not looked at further, nor are those beyond it. */
#define CLEAR_LOSS 0.10
/* A value further from the present one must be better by this much. */
#define NEARNESS_BONUS 0.015
#define FINE_FACTOR 1.4
enum {
    SCREENING_BOUTS = 3,
    FINAL_BOUTS = 4,
    MOST_FINALISTS = 3,
    LONG_STRIDE = 2,
    SHORT_LADDER = 4
};

typedef struct {
    param value;
    double mean, best, worst; /* of the ratios on the knob's jobs */
    double distance;          /* from the present value, in doublings */
} candidate;

typedef struct {
    tuner *tuner;
    knob *knob;
    param present;
    bool is_fine;
    LIST_OF(candidate) tried;
} search;

static double number_of(param value) {
    return value.type == PARAM_REAL ? value.real : (double)value.integer;
}

static bool is_flat(candidate seen) {
    return seen.best > -LEAST_EFFECT && seen.worst < LEAST_EFFECT;
}

static bool is_promising(candidate seen) {
    return seen.best <= -LEAST_EFFECT && seen.worst < LEAST_EFFECT && seen.mean < 0;
}

/* The median, or 0 unless three pairs in four agree with it. */
static double agreed_ratio(const sample_list *ratios) {
    const double median = summarise(ratios).median;
    return 4 * WHERE(ratio, *ratios, ratio * median > 0).count >= 3 * ratios->count ? median : 0;
}

/* It takes further bouts only while the value seems to have an effect that is not yet clear. */
static double ratio_on(contest *contest, job *job, size_t least_bouts) {
    pairs taken = {0};
    for (size_t bouts = 1; contest_bout(contest, job, &taken); bouts++) {
        const summary range = summarise(&taken.ratios);
        const bool is_clear = range.low > CLEAR_LOSS || range.high < -CLEAR_LOSS;
        if (bouts >= least_bouts &&
            (is_clear || fabs(range.median) < LEAST_EFFECT || bouts >= SCREENING_BOUTS))
            return agreed_ratio(&taken.ratios);
    }
    return contest->is_void ? INFINITY : 0;
}

static void screen(const search *search, candidate *next, size_t least_bouts) {
    const knob *knob = search->knob;
    params rival = COPY_OF(search->tuner->settings);
    knob_turn(knob, &rival, next->value);
    contest contest = contest_new(search->tuner, &search->tuner->settings, &rival,
                                  interned("%s = %s", knob->name, value_text(next->value)));
    contest.is_hasty = least_bouts == 1;
    *next = (candidate){next->value, .distance = next->distance};
    for (size_t i = 0; i < knob->searched.count && next->worst < CLEAR_LOSS; i++) {
        const double ratio = ratio_on(&contest, knob->searched.items[i], least_bouts);
        next->mean += ratio / (double)knob->searched.count;
        next->best = fmin(next->best, ratio);
        next->worst = fmax(next->worst, ratio);
    }
}

static candidate try_value(search *search, param value) {
    FOR_EACH (known, search->tried) {
        if (!values_differ(known.value, value))
            return known;
    }
    candidate next = {value, .distance = 0};
    if (!values_differ(value, search->present) || time_left_ns(search->tuner) == 0)
        return next;
    if (search->knob->setting)
        next.distance = fabs(log2((number_of(value) + 1) / (number_of(search->present) + 1)));
    search->tuner->tried++;
    screen(search, &next, search->is_fine && search->knob->matters ? 2 : 1);
    search->knob->matters |= !is_flat(next);
    APPEND(search->tried, next);
    return next;
}

static candidate try_number(search *search, double number) {
    params holder = {0};
    if (isnan(number))
        return (candidate){.distance = 0};
    profile_set_number(&holder, search->knob->name, number);
    return try_value(search, holder.items[0]);
}

/* A threshold has no effect until it passes a job's size. So where the first stride shows nothing,
 * a long one and the end of the range say whether any would. */
static bool has_effect(search *search, sample_list strides) {
    const size_t probes[] = {0, min_size(LONG_STRIDE, strides.count - 1), strides.count - 1};
    for (size_t i = 0; i < COUNT_OF(probes) - (strides.count <= SHORT_LADDER); i++) {
        if (!is_flat(try_number(search, strides.items[probes[i]])))
            return true;
    }
    return false;
}

/* Goes on until the values get worse, and gives the best ratio on the way. */
static double walk(search *search, int32_t direction) {
    const pb_setting *setting = search->knob->setting;
    const double from = number_of(search->present);
    const sample_list strides = ladder_strides(setting, from, direction);
    if (!strides.count || !has_effect(search, strides))
        return 0;
    if (search->is_fine && !is_flat(try_number(search, strides.items[0])))
        try_number(search, ladder_step(setting, from, direction, FINE_FACTOR));
    double best = 0;
    FOR_EACH (stride, strides) {
        const candidate seen = try_number(search, stride);
        if (seen.mean > best + LEAST_EFFECT || (seen.worst >= CLEAR_LOSS && seen.mean >= best))
            break;
        best = is_promising(seen) ? fmin(best, seen.mean) : best;
    }
    return best;
}

static void try_values(search *search) {
    const knob *knob = search->knob;
    try_value(search, knob->usual);
    try_value(search, knob_value(knob, &search->tuner->start));
    FOR_EACH (method, knob->methods)
        try_value(search, (param){knob->name, PARAM_TEXT, .text = intern(method)});
    if (!knob->setting)
        return;
    const sample_list choices = ladder_choices(knob->setting, number_of(search->present));
    FOR_EACH (choice, choices)
        try_number(search, choice);
    /* Each value may cost a build of the kernels, so a clear gain one way settles the direction. */
    if (!choices.count && walk(search, -1) > -CLEAR_LOSS)
        walk(search, 1);
}

static int compare_candidates(const void *a, const void *b) {
    const candidate *x = a;
    const candidate *y = b;
    const double lead =
        x->mean - y->mean + NEARNESS_BONUS * (log2(1 + x->distance) - log2(1 + y->distance));
    return (lead > 0) - (lead < 0);
}

static void keep_promising(search *search) {
    search->tried = WHERE(seen, search->tried, is_promising(seen));
    if (search->tried.count)
        qsort(search->tried.items, search->tried.count, sizeof(candidate), compare_candidates);
    search->tried.count = min_size(search->tried.count, MOST_FINALISTS);
}

params search_knob(tuner *tuner, knob *knob, bool finely) {
    search search = {tuner, knob, .present = knob_value(knob, &tuner->settings), .is_fine = finely};
    try_values(&search);
    keep_promising(&search);
    const candidate *best = search.tried.items;
    if (search.tried.count > 1 && best[1].mean - best[0].mean < CLEAR_LOSS) {
        FOR_EACH_REF (next, search.tried)
            screen(&search, next, FINAL_BOUTS);
        keep_promising(&search);
    }
    params finalists = {0};
    FOR_EACH (next, search.tried)
        APPEND(finalists, next.value);
    return finalists;
}
