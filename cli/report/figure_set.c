#include "cli/report/figure_set.h"

#include "cli/report/wording.h"

/* Beyond this, further panels would be too small, and each gets a figure instead. */
enum { MOST_PANELS_TOGETHER = 16, MOST_MACHINES_TOGETHER = 8 };

/* Whether a study has already drawn a figure of this name, of these results. */
static bool is_drawn(const canvas *canvas, const figure_kind *kind, result_list results) {
    FOR_EACH (drawn, canvas->drawings) {
        const chart_topic topic = drawn.topic;
        if (!topic.study)
            break; /* theirs come first */
        if (IS_ONE_OF(topic.kind, kind->name) && topic.results.count == results.count &&
            topic.results.items[0] == results.items[0])
            return true;
    }
    return false;
}

static void draw_each(canvas *canvas, const figure_kind *kind, result_list results,
                      text_list fixed) {
    if (!results.count)
        return;
    const bool spans_machines = IS_ONE_OF(kind->series, "machine", "host") ||
                                machines_lie_along(results, kind->series) ||
                                machines_lie_along(results, kind->x_key);
    if (!spans_machines && results_by(results, BY_MACHINE).count > MOST_MACHINES_TOGETHER)
        fixed = keys_join(fixed, KEYS("machine"), NULL);
    const text_list telling = varying_keys(results, fixed);
    FOR_EACH (own, results_group(results, (grouping){0, fixed})) {
        if (!is_drawn(canvas, kind, own))
            figure_draw(canvas, kind, own, fixed, telling);
    }
}

static result_list results_for(const figure_kind *kind, result_list timed) {
    return results_of(results_select(timed, kind->wanted), kind->algo);
}

/* The keys of a point that a kind of figure has no place for. */
static text_list fixed_keys(const figure_kind *kind, result_list timed) {
    const axis_list axes = result_axes(timed.items[0]);
    const axis *x = result_axis(timed.items[0], kind->x_key);
    const bool x_is_size = x && (x->replaces || x == axes.items);
    const char *rows = results_by(timed, BY_MACHINE).count > 1 ? NULL : kind->rows;
    text_list placed = keys_join(
        KEYS(x_is_size ? axes.items->key : kind->x_key, kind->series, kind->overlaid, rows),
        (text_list){(const char **)kind->pooled, COUNT_OF(kind->pooled)}, NULL);
    FOR_EACH_REF (axis, axes) { /* a sample of a file is another way to set the size */
        if (x_is_size && axis->samples_file && axis_is_number(axis))
            APPEND(placed, axis->key);
    }
    if (x)
        placed = keys_join(placed, layout_new(timed, x->key).following, NULL);
    return WHERE(key, point_keys(timed.items[0]), !keys_have(placed, key));
}

static void draw_kind(canvas *canvas, const figure_kind *kind, result_list timed) {
    timed = results_for(kind, timed);
    canvas->topic.kind = kind->name;
    if (timed.count && !kind->draw)
        draw_each(canvas, kind, timed, fixed_keys(kind, timed));
    else if (timed.count && !is_drawn(canvas, kind, timed))
        kind->draw(canvas, timed);
}

/* ---- The studies' own figures ---- */

/* A study prints each kind once. It takes the largest size and then the first of the other values,
 * but passes over those at which many cases were skipped. */
static void draw_for_study(canvas *canvas, const figure_kind *kind, result_list timed) {
    const text_list fixed = fixed_keys(kind, timed);
    const group_list candidates = results_group(timed, (grouping){0, fixed});
    const bool has_one_size = keys_have(fixed, size_key(timed.items[0]));
    size_t most = 0;
    FOR_EACH (own, candidates)
        most = max_size(most, own.count);
    result_list chosen = {0};
    FOR_EACH (own, candidates) {
        if (4 * own.count >= 3 * most &&
            (!chosen.count ||
             (has_one_size && result_size(own.items[0]) > result_size(chosen.items[0]))))
            chosen = own;
    }
    figure_draw(canvas, kind, chosen, fixed, NO_KEYS);
}

static void draw_study(canvas *canvas, const study *study, result_list results) {
    for (const figure_kind *kind = study->figures; kind->name; kind++) {
        const result_list timed = results_for(kind, results);
        if (!timed.count)
            continue;
        canvas->topic = (chart_topic){timed.items[0]->family, study, kind->name, timed};
        if (kind->draw)
            kind->draw(canvas, timed);
        else
            draw_for_study(canvas, kind, timed);
    }
}

finding_list draw_studies(canvas *canvas, bool even_untested) {
    const finding_list all = claims_judge(canvas->view);
    lookup shown = {0};
    FOR_EACH (guide, guides) {
        const result_list results = WHERE(item, canvas->view->timed, guide_of(item) == guide);
        for (const study *study = guide->studies; study && study->name; study++) {
            const bool is_tested =
                WHERE(found, all, found.study == study && found.verdict != CLAIM_UNTESTED).count;
            const size_t before = canvas->drawings.count;
            if (is_tested || even_untested)
                draw_study(canvas, study, results);
            if (is_tested || canvas->drawings.count > before)
                lookup_default(&shown, study->name, study);
        }
    }
    return WHERE(found, all, lookup_find(&shown, found.study->name));
}

/* ---- The figures that any family has ---- */

static bool is_on_openmp(const result *item) {
    return runs_on(item, PBENCH_OMP);
}

/* The baseline against itself shows nothing. */
static void fill_speedup(figure *figure) {
    if (!WHERE(item, figure->results,
               view_baseline(figure->view, item) && view_baseline(figure->view, item) != item)
             .count)
        return;
    FOR_EACH (item, figure->results) {
        const result *baseline = view_baseline(figure->view, item);
        if (baseline)
            figure_add(figure, item, "", ratio_point(baseline, item));
    }
}

/* Each contender against one thread: its own, or the baseline's. Where nothing ran on one thread,
 * the fewest threads that did count as ideal. */
static void fill_scaling(figure *figure) {
    const result_list sorted = results_sorted(figure->results, "threads");
    if (results_by(sorted, BY_MACHINE | BY_PLACE).count == results_by(sorted, BY_MACHINE).count &&
        !figure->view->x)
        return;
    FOR_EACH_REF (own,
                  results_by(sorted, BY_MACHINE | BY_POINT | BY_ALGO | BY_OPTIONS | BY_RERUN)) {
        const result *sequential = view_sequential(figure->view, own->items[0]);
        const result *unit = own->items[0]->threads > 1 && sequential ? sequential : own->items[0];
        unit = figure->view->baseline ? view_baseline(figure->view, unit) : unit;
        const double ideal = unit && !figure->view->baseline ? (double)unit->threads : 1;
        const char *note = ideal > 1 ? interned("ideal up to %.0f", ideal) : "";
        for (size_t i = 0; unit && i < own->count; i++) {
            const chart_point p = ratio_point(unit, own->items[i]);
            figure_add(figure, own->items[i], note,
                       (chart_point){0, ideal * p.y, ideal * p.low, ideal * p.high, p.noisy});
        }
    }
    if (!chart_has_bars(&figure->chart))
        chart_add_rule(&figure->chart, (series_look){"ideal", STYLE_REFERENCE, DASH_DASHED}, 0, 1);
}

static const char *title_of(const result *item, const char *what) {
    const char *subject = guide_of(item)->subject;
    return subject ? joined(subject, " ", what)
                   : interned("%s of %s", capitalised(what), item->family);
}

static figure_kind scaling_kind(const result_view *view, const result *item) {
    return (figure_kind){
        "scaling",
        title_of(item, "speed by thread count"),
        "threads",
        .y_label = joined("speed-up over", " ", view->baseline ? view->baseline : "one thread"),
        .y_quantity = Y_RATIO,
        .wanted = is_on_openmp,
        .fill = fill_scaling};
}

/* With a series, the points' other keys become panels too, as long as those fit. */
static text_list keys_apart(const result_view *view, const layout *layout, result_list timed) {
    const text_list all = keys_join(layout->sweep.keys, point_keys(timed.items[0]), layout->x);
    const text_list constant = WHERE(key, all, !key_varies(timed, key));
    if (!view->series)
        return WHERE(key, all, keys_have(layout->sweep.keys, key) || keys_have(constant, key));
    const text_list besides = keys_besides(timed, view->series, layout->x);
    const text_list panels = WHERE(key, besides, !keys_have(layout->following, key));
    const bool fits = results_group(timed, (grouping){0, panels}).count <= MOST_PANELS_TOGETHER;
    return WHERE(key, all,
                 !IS_ONE_OF(key, view->series) &&
                     (keys_have(constant, key) || (!fits && keys_have(panels, key))));
}

/* Throughput, or the speed-up over the baseline, along x or else along what was swept. */
static void draw_chosen(canvas *canvas, result_list timed) {
    const result_view *view = canvas->view;
    timed = view->x ? results_having(timed, view->x) : timed;
    timed = view->series ? results_having(timed, view->series) : timed;
    if (!timed.count)
        return;
    const layout layout = layout_besides(timed, view->x, view->series);
    const result *first = timed.items[0];
    figure_kind kind = {joined("throughput", "-by-", layout.x), title_of(first, "throughput"),
                        .x_key = layout.x};
    if (view->baseline)
        kind = (figure_kind){joined("speedup", "-by-", layout.x),
                             title_of(first, "speed-up"),
                             layout.x,
                             .y_label = joined("speed-up over", " ", view->baseline),
                             .y_quantity = Y_RATIO,
                             .fill = fill_speedup};
    if (IS_ONE_OF(layout.x, "threads"))
        kind = scaling_kind(view, first);
    kind.series = view->series;
    canvas->topic.kind = kind.name;
    const result_list shown = results_select(timed, kind.wanted);
    if (shown.count)
        draw_each(canvas, &kind, shown, keys_apart(view, &layout, timed));
}

static void draw_all_kinds(canvas *canvas, result_list timed) {
    const figure_kind *kinds = guide_of(timed.items[0])->figures;
    const figure_kind scaling = scaling_kind(canvas->view, timed.items[0]);
    bool shows_the_sweep = false;
    for (const figure_kind *kind = kinds; kind && kind->name; kind++)
        shows_the_sweep |= !kind->draw && result_axis(timed.items[0], kind->x_key) &&
                           key_varies(timed, kind->x_key);
    shows_the_sweep &= layout_new(timed, NULL).is_numeric;
    if (!shows_the_sweep && (!kinds || timed.count > 1))
        draw_chosen(canvas, timed);
    for (const figure_kind *kind = kinds; kind && kind->name; kind++)
        draw_kind(canvas, kind, timed);
    draw_kind(canvas, &scaling, timed);
}

void draw_figures(canvas *canvas) {
    FOR_EACH (timed, results_by(canvas->view->timed, BY_FAMILY)) {
        canvas->topic = (chart_topic){.family = timed.items[0]->family};
        (view_chooses_figure(canvas->view) ? draw_chosen : draw_all_kinds)(canvas, timed);
    }
}
